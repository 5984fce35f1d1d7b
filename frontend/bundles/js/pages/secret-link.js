import"../chunks/N3ILHMTQ.js";var{onward:t=""}=document.documentElement.dataset,e=location.hash.slice(1)||location.pathname.split("/host/")[1];sessionStorage.setItem(t,e??"");location.replace(t);
