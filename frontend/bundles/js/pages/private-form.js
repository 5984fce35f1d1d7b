import{a}from"../chunks/3ILOREHE.js";import"../chunks/N3ILHMTQ.js";export{a as takeSecret};
