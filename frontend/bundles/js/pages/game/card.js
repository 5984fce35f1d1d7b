import{f as a}from"../../chunks/C4IFMVHP.js";import"../../chunks/JCC67OJU.js";import"../../chunks/YG2YJYQF.js";import"../../chunks/EF7B32GR.js";export{a as mountCard};
