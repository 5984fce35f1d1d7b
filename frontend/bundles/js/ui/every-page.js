import"../chunks/KRLBOJWM.js";
