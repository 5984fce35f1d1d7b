import{a as o}from"../chunks/AVNYNRWU.js";import{s as t}from"../chunks/PPTHWKE7.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
