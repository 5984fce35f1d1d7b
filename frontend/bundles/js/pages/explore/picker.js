import{a,b}from"../../chunks/64RC6RKQ.js";import"../../chunks/LTSUZ2OK.js";export{a as pickBoard,b as showBoard};
