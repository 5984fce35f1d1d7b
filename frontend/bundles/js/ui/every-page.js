import"../chunks/HKZSJOXU.js";
