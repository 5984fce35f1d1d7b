import{a as i}from"../../chunks/JI6WG37S.js";import{s as o}from"../../chunks/QEHZCWCN.js";i(o("copy"),()=>o("invitation").value);
