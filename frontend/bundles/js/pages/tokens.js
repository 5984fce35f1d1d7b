import{a as o}from"../chunks/YG2YJYQF.js";import{i as t}from"../chunks/EF7B32GR.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
