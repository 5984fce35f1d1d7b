import{a as e}from"../chunks/5ATRGX4P.js";import{s as t}from"../chunks/SS4CIGA5.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
