import{a as o}from"../chunks/ZUYOYKRS.js";import{s as t}from"../chunks/SHDS6VCF.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
