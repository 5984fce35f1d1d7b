import{s as i}from"../../chunks/QEHZCWCN.js";i("print").addEventListener("click",()=>print());
