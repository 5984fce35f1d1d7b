import{a as e}from"../chunks/GWWA6L62.js";import{s as t}from"../chunks/SHDS6VCF.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
