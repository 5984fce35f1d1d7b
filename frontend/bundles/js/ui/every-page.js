import"../chunks/GFIQGSEM.js";
