import{a as i}from"../../chunks/MKMKMDTU.js";import{p as o}from"../../chunks/3QIASJ52.js";i(o("copy"),()=>o("invitation").value);
