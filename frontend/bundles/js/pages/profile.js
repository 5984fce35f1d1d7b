import{a as e}from"../chunks/SA7TADW7.js";import{i as t}from"../chunks/B2OBELUQ.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
