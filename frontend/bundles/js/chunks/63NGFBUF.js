import{ha as t,ia as a,p as r,x as o}from"./GFIQGSEM.js";async function n(e,p){try{await t("/api/cards",e),location.replace(p)}catch(c){o(r("problem"),a(c))}}export{n as a};
