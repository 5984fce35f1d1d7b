import{a as i}from"../../chunks/5YCZWMB3.js";import{s as o}from"../../chunks/QTEHASLI.js";i(o("copy"),()=>o("invitation").value);
