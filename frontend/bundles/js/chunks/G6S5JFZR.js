function n({seeding:t}){for(let e of document.querySelectorAll("[data-seeding]"))e.toggleAttribute("hidden",e.getAttribute("data-seeding")!==t)}export{n as a};
