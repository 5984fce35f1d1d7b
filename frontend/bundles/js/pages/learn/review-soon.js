import{a}from"../../chunks/MKPDFHXE.js";import{t as o}from"../../chunks/QEHZCWCN.js";a(o("board-id"),()=>location.reload());
