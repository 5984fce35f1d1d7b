import"../chunks/QBBO64WT.js";
