import{ka as n}from"./N3ILHMTQ.js";var a=1e3;function c(o,t,r=()=>!0){setTimeout(async()=>{let e=await n(`/api/boards/${o}`).catch(()=>null);r()&&(e&&!e.working?t():c(o,t,r))},a)}export{c as a};
