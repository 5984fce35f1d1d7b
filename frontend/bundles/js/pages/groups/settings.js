import{a as i}from"../../chunks/TZQHIF66.js";import{i as o}from"../../chunks/QBBO64WT.js";i(o("copy"),()=>o("invitation").value);
