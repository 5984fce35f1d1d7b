import{a as e}from"../chunks/POTPQRL3.js";import{p as t}from"../chunks/GFIQGSEM.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
