import"../chunks/3QIASJ52.js";
