import{a as o}from"../chunks/OXFM7UDX.js";import{i as t}from"../chunks/EBHKBG4W.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
