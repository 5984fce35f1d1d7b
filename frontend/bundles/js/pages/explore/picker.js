import{a,b}from"../../chunks/64RC6RKQ.js";import"../../chunks/3QIASJ52.js";export{a as pickBoard,b as showBoard};
