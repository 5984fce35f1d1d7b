import{a as i}from"../../chunks/ISJTOKDH.js";import{i as o}from"../../chunks/HKZSJOXU.js";i(o("copy"),()=>o("invitation").value);
