import{a as i}from"../../chunks/JNXPIKYH.js";import{s as o}from"../../chunks/LTSUZ2OK.js";i(o("copy"),()=>o("invitation").value);
