import{i}from"../../chunks/HKZSJOXU.js";i("print").addEventListener("click",()=>print());
