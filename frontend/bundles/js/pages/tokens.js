import{a as o}from"../chunks/RSRGTM2X.js";import{s as t}from"../chunks/KRLBOJWM.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
