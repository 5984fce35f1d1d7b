import{ja as r}from"./PPTHWKE7.js";async function a(t){return new DOMParser().parseFromString(await r(t,{},"text"),"text/html")}export{a};
