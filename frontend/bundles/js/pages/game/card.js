import{g as a}from"../../chunks/YLLCNGBV.js";import"../../chunks/KEKS4J4N.js";import"../../chunks/OXFM7UDX.js";import"../../chunks/EBHKBG4W.js";export{a as mountCard};
