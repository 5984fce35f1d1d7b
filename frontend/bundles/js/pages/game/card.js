import{f as a}from"../../chunks/STVPUMXL.js";import"../../chunks/RLJ7GP2Y.js";import"../../chunks/TZQHIF66.js";import"../../chunks/QBBO64WT.js";export{a as mountCard};
