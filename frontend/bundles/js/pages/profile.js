import{a as e}from"../chunks/5GKKLU2N.js";import{i as t}from"../chunks/HKZSJOXU.js";var r=t("report"),{player:o,name:n=""}=r.dataset;r.addEventListener("click",()=>e({player:Number(o),name:n}));
