import{A as o,ka as t,la as a,s as r}from"./SS4CIGA5.js";async function n(e,p){try{await t("/api/cards",e),location.replace(p)}catch(c){o(r("problem"),a(c))}}export{n as a};
