import{i}from"../../chunks/EF7B32GR.js";i("print").addEventListener("click",()=>print());
