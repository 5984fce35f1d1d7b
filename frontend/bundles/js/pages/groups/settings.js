import{a as i}from"../../chunks/RSRGTM2X.js";import{s as o}from"../../chunks/KRLBOJWM.js";i(o("copy"),()=>o("invitation").value);
