import"../chunks/N3ILHMTQ.js";
