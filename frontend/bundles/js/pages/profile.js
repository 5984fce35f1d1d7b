import{a as e}from"../chunks/LVQNGDG3.js";import{s as t}from"../chunks/X45TT7OH.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
