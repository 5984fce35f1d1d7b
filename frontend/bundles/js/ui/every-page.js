import"../chunks/X45TT7OH.js";
