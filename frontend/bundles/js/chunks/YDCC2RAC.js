import{la as t,ma as a,s as r,z as o}from"./N3ILHMTQ.js";async function n(e,p){try{await t("/api/cards",e),location.replace(p)}catch(c){o(r("problem"),a(c))}}export{n as a};
