import{a}from"../../chunks/A25T5EEX.js";import{t as o}from"../../chunks/QTEHASLI.js";a(o("board-id"),()=>location.reload());
