import{a}from"../../chunks/TFJ2JPJY.js";import{t as o}from"../../chunks/N3ILHMTQ.js";a(o("board-id"),()=>location.reload());
