import{A as o,ka as t,la as a,s as r}from"./QEHZCWCN.js";async function n(e,p){try{await t("/api/cards",e),location.replace(p)}catch(c){o(r("problem"),a(c))}}export{n as a};
