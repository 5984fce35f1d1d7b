import{a}from"../../chunks/REOLO4ML.js";import{t as o}from"../../chunks/KRLBOJWM.js";a(o("board-id"),()=>location.reload());
