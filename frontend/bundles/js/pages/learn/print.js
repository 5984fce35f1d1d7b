import{p as i}from"../../chunks/3QIASJ52.js";i("print").addEventListener("click",()=>print());
