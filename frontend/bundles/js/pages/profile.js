import{a as e}from"../chunks/CXM7ZRUE.js";import{s as t}from"../chunks/LTSUZ2OK.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
