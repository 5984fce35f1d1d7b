import{a as i}from"../../chunks/R335234M.js";import{s as o}from"../../chunks/N3ILHMTQ.js";i(o("copy"),()=>o("invitation").value);
