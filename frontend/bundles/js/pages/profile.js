import{a as e}from"../chunks/3ZOSMP6M.js";import{p as t}from"../chunks/3QIASJ52.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
