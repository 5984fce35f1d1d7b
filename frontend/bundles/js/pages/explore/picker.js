import{a,b}from"../../chunks/64RC6RKQ.js";import"../../chunks/SS4CIGA5.js";export{a as pickBoard,b as showBoard};
