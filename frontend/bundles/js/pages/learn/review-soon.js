import{a}from"../../chunks/UYVZBDIN.js";import{t as o}from"../../chunks/X45TT7OH.js";a(o("board-id"),()=>location.reload());
