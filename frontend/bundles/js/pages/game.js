import{a}from"../chunks/QDW3DQQM.js";import"../chunks/YP2ARHSE.js";import"../chunks/FEBBAFL7.js";import"../chunks/KQ6NRYZA.js";import"../chunks/DPVJ5JAP.js";export{a as table};
