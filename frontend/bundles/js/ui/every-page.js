import"../chunks/QEHZCWCN.js";
