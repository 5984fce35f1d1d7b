import{a as e}from"../chunks/5FX4GZRW.js";import{i as t}from"../chunks/QBBO64WT.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
