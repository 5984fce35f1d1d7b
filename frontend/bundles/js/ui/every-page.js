import"../chunks/DPVJ5JAP.js";
