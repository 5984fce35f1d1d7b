import{a,b}from"../../chunks/64RC6RKQ.js";import"../../chunks/PPTHWKE7.js";export{a as pickBoard,b as showBoard};
