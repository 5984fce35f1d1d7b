import{s as i}from"../../chunks/LTSUZ2OK.js";i("print").addEventListener("click",()=>print());
