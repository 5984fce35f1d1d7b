import{a as e}from"../chunks/7SQYFLYH.js";import{f as t}from"../chunks/DPVJ5JAP.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
