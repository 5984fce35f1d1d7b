/** Leaves an address that ends in a secret, which the next page gets from `takeSecret`. */

const { onward = "" } = document.documentElement.dataset;
const secret = location.hash.slice(1) || location.pathname.split("/host/")[1];
sessionStorage.setItem(onward, secret ?? "");
location.replace(onward);
