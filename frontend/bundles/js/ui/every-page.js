import"../chunks/EF7B32GR.js";
