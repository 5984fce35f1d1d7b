import{ja as r}from"./N3ILHMTQ.js";async function a(t){return new DOMParser().parseFromString(await r(t,{},"text"),"text/html")}export{a};
