import{a as i}from"../../chunks/PXTPWTBA.js";import{p as o}from"../../chunks/ARGNJROE.js";i(o("copy"),()=>o("invitation").value);
