import{ja as r}from"./X45TT7OH.js";async function a(t){return new DOMParser().parseFromString(await r(t,{},"text"),"text/html")}export{a};
