import{g as a}from"../../chunks/VFTB4KKY.js";import"../../chunks/TLG2C5X5.js";import"../../chunks/MKMKMDTU.js";import"../../chunks/3QIASJ52.js";export{a as mountCard};
