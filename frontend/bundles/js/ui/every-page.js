import"../chunks/ARGNJROE.js";
