import"../chunks/SHDS6VCF.js";
