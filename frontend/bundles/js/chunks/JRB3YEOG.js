import{Y as t,Z as a,i as r,q as o}from"./EBHKBG4W.js";async function n(e,p){try{await t("/api/cards",e),location.replace(p)}catch(c){o(r("problem"),a(c))}}export{n as a};
