import{a as e}from"../chunks/V7HXRVF5.js";import{s as t}from"../chunks/AJL5HV7E.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
