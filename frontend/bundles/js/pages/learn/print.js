import{s as i}from"../../chunks/SS4CIGA5.js";i("print").addEventListener("click",()=>print());
