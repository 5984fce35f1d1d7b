import{a as e}from"../chunks/RK5GIWUD.js";import{i as t}from"../chunks/EF7B32GR.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
