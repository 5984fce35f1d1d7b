import{p as i}from"../../chunks/GFIQGSEM.js";i("print").addEventListener("click",()=>print());
