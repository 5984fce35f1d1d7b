import{a as e}from"../chunks/FOQLIOKE.js";import{i as t}from"../chunks/EBHKBG4W.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
