import{a as o}from"../chunks/ISJTOKDH.js";import{i as t}from"../chunks/HKZSJOXU.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
