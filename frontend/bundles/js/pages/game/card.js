import{g as a}from"../../chunks/Z4T7H4SP.js";import"../../chunks/Q7HK53QD.js";import"../../chunks/Q3XZQMIQ.js";import"../../chunks/GFIQGSEM.js";export{a as mountCard};
