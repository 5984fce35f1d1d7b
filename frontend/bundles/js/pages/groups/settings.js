import{a as i}from"../../chunks/GZLALPE2.js";import{s as o}from"../../chunks/AJL5HV7E.js";i(o("copy"),()=>o("invitation").value);
