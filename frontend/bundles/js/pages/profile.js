import{a as e}from"../chunks/ISEMQMJV.js";import{s as t}from"../chunks/KRLBOJWM.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
