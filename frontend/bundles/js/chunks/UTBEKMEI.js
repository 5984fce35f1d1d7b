import{a,b}from"./7SQYFLYH.js";import"./DPVJ5JAP.js";export{a as openReport,b as reportOnClick};
