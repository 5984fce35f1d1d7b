import{a}from"../chunks/3ILOREHE.js";import"../chunks/QTEHASLI.js";export{a as takeSecret};
