import{a,b}from"../../chunks/64RC6RKQ.js";import"../../chunks/QEHZCWCN.js";export{a as pickBoard,b as showBoard};
