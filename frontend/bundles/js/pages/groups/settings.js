import{a as i}from"../../chunks/Q3XZQMIQ.js";import{p as o}from"../../chunks/GFIQGSEM.js";i(o("copy"),()=>o("invitation").value);
