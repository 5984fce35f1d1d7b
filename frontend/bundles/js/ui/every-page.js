import"../chunks/QTEHASLI.js";
