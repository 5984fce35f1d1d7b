import{a as o}from"../chunks/RIACJ36T.js";import{i as t}from"../chunks/B2OBELUQ.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
