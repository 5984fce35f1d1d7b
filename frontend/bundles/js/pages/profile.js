import{a as e}from"../chunks/ASLHE66S.js";import{s as t}from"../chunks/QTEHASLI.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
