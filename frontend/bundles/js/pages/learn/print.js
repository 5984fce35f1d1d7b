import{s as i}from"../../chunks/QTEHASLI.js";i("print").addEventListener("click",()=>print());
