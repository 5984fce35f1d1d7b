import"../chunks/PPTHWKE7.js";
