import{a}from"../chunks/3ILOREHE.js";import"../chunks/PPTHWKE7.js";export{a as takeSecret};
