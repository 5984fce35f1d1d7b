import{a as o}from"../chunks/KQ6NRYZA.js";import{f as t}from"../chunks/DPVJ5JAP.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
