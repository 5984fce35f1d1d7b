import{i}from"../../chunks/QBBO64WT.js";i("print").addEventListener("click",()=>print());
