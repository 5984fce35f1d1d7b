import{a as i}from"../../chunks/OXFM7UDX.js";import{i as o}from"../../chunks/EBHKBG4W.js";i(o("copy"),()=>o("invitation").value);
