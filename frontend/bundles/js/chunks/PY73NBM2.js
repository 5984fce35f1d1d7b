import{ha as t,ia as a,p as r,x as o}from"./3QIASJ52.js";async function n(e,p){try{await t("/api/cards",e),location.replace(p)}catch(c){o(r("problem"),a(c))}}export{n as a};
