import{a as e}from"../chunks/F773VTR7.js";import{s as t}from"../chunks/QEHZCWCN.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
