import{a as o}from"../chunks/OHLW2VKH.js";import{s as t}from"../chunks/SS4CIGA5.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
