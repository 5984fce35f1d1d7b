import"../chunks/LTSUZ2OK.js";
