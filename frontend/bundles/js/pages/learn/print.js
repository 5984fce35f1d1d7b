import{s as i}from"../../chunks/SHDS6VCF.js";i("print").addEventListener("click",()=>print());
