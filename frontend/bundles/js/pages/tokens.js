import{a as o}from"../chunks/JNXPIKYH.js";import{s as t}from"../chunks/LTSUZ2OK.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
