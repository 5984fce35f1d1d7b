import{a as o}from"../chunks/GZLALPE2.js";import{s as t}from"../chunks/AJL5HV7E.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
