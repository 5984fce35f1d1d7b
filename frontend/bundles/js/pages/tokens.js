import{a as o}from"../chunks/R335234M.js";import{s as t}from"../chunks/N3ILHMTQ.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
