import{a,b}from"../../chunks/64RC6RKQ.js";import"../../chunks/N3ILHMTQ.js";export{a as pickBoard,b as showBoard};
