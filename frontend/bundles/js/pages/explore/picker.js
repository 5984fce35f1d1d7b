import{a,b}from"../../chunks/64RC6RKQ.js";import"../../chunks/QTEHASLI.js";export{a as pickBoard,b as showBoard};
