import{a as o}from"../chunks/MKMKMDTU.js";import{p as t}from"../chunks/3QIASJ52.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
