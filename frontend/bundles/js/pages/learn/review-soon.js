import{a}from"../../chunks/X3NL6C4G.js";import{q as o}from"../../chunks/3QIASJ52.js";a(o("board-id"),()=>location.reload());
