import{a}from"../../chunks/RA75RRVM.js";import{t as o}from"../../chunks/PPTHWKE7.js";a(o("board-id"),()=>location.reload());
