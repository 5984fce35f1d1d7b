import{s as i}from"../../chunks/KRLBOJWM.js";i("print").addEventListener("click",()=>print());
