import{s as i}from"../../chunks/X45TT7OH.js";i("print").addEventListener("click",()=>print());
