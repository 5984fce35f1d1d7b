import{a as i}from"../../chunks/EXTD7FMX.js";import{s as o}from"../../chunks/X45TT7OH.js";i(o("copy"),()=>o("invitation").value);
