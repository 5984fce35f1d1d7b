import{s as i}from"../../chunks/AJL5HV7E.js";i("print").addEventListener("click",()=>print());
