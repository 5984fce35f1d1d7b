import{a as o}from"../chunks/EXTD7FMX.js";import{s as t}from"../chunks/X45TT7OH.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
