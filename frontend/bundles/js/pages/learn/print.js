import{p as i}from"../../chunks/ARGNJROE.js";i("print").addEventListener("click",()=>print());
