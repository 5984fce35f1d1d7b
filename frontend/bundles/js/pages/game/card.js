import{f as a}from"../../chunks/HQFYUS7R.js";import"../../chunks/DQTHO2RM.js";import"../../chunks/RIACJ36T.js";import"../../chunks/B2OBELUQ.js";export{a as mountCard};
