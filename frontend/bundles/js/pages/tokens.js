import{a as o}from"../chunks/5YCZWMB3.js";import{s as t}from"../chunks/QTEHASLI.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
