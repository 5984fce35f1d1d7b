import{s as i}from"../../chunks/N3ILHMTQ.js";i("print").addEventListener("click",()=>print());
