import{a as i}from"../../chunks/RIACJ36T.js";import{i as o}from"../../chunks/B2OBELUQ.js";i(o("copy"),()=>o("invitation").value);
