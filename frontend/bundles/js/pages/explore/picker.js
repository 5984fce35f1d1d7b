import{a,b}from"../../chunks/64RC6RKQ.js";import"../../chunks/X45TT7OH.js";export{a as pickBoard,b as showBoard};
