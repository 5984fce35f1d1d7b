import{a,b}from"../../chunks/64RC6RKQ.js";import"../../chunks/AJL5HV7E.js";export{a as pickBoard,b as showBoard};
