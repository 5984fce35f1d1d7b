import{a as o}from"../chunks/JI6WG37S.js";import{s as t}from"../chunks/QEHZCWCN.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
