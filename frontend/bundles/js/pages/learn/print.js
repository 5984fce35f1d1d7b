import{f as i}from"../../chunks/DPVJ5JAP.js";i("print").addEventListener("click",()=>print());
