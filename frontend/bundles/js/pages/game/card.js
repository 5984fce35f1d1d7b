import{f as a}from"../../chunks/UU7Y2QF4.js";import"../../chunks/D3WZ7WU6.js";import"../../chunks/ISJTOKDH.js";import"../../chunks/HKZSJOXU.js";export{a as mountCard};
