import{a as o}from"../chunks/PXTPWTBA.js";import{p as t}from"../chunks/ARGNJROE.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
