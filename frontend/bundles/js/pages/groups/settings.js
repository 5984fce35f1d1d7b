import{a as i}from"../../chunks/AVNYNRWU.js";import{s as o}from"../../chunks/PPTHWKE7.js";i(o("copy"),()=>o("invitation").value);
