import{s as i}from"../../chunks/PPTHWKE7.js";i("print").addEventListener("click",()=>print());
