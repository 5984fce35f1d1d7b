import{a as i}from"../../chunks/OHLW2VKH.js";import{s as o}from"../../chunks/SS4CIGA5.js";i(o("copy"),()=>o("invitation").value);
