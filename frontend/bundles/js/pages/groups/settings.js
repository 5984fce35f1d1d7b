import{a as i}from"../../chunks/YG2YJYQF.js";import{i as o}from"../../chunks/EF7B32GR.js";i(o("copy"),()=>o("invitation").value);
