import"../chunks/AJL5HV7E.js";
