import{i}from"../../chunks/B2OBELUQ.js";i("print").addEventListener("click",()=>print());
