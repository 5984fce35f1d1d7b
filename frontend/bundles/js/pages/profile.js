import{a as e}from"../chunks/HRJ4SP3Y.js";import{p as t}from"../chunks/ARGNJROE.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
