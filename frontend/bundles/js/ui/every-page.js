import"../chunks/B2OBELUQ.js";
