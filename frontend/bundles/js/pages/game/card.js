import{d as a}from"../../chunks/FEBBAFL7.js";import"../../chunks/KQ6NRYZA.js";import"../../chunks/DPVJ5JAP.js";export{a as mountCard};
