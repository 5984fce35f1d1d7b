import"../chunks/SS4CIGA5.js";
