import{a as i}from"../../chunks/ZUYOYKRS.js";import{s as o}from"../../chunks/SHDS6VCF.js";i(o("copy"),()=>o("invitation").value);
