import{i}from"../../chunks/EBHKBG4W.js";i("print").addEventListener("click",()=>print());
