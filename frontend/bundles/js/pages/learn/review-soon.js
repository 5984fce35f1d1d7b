import{a}from"../../chunks/V3HBTODI.js";import{t as o}from"../../chunks/SS4CIGA5.js";a(o("board-id"),()=>location.reload());
