import{a,b}from"../../chunks/64RC6RKQ.js";import"../../chunks/SHDS6VCF.js";export{a as pickBoard,b as showBoard};
