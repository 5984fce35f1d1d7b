import"../chunks/EBHKBG4W.js";
