import{a as o}from"../chunks/TZQHIF66.js";import{i as t}from"../chunks/QBBO64WT.js";o(t("copy"),()=>t("secret").textContent??"");history.replaceState(null,"",location.href);
