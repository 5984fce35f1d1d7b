import{a as o}from"../chunks/Q3XZQMIQ.js";import{p as t}from"../chunks/GFIQGSEM.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
