import{g as a}from"../../chunks/ILY4S72A.js";import"../../chunks/XJI7MRQA.js";import"../../chunks/PXTPWTBA.js";import"../../chunks/ARGNJROE.js";export{a as mountCard};
