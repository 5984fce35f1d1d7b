/** The page that the hosts' link leads to. Reached in any other way, it has nothing to offer. */

import { byId } from "../../ui/dom.js";
import { takeSecret } from "../private-form.js";

const key = takeSecret();
if (!key) location.replace(location.pathname.replace(/\/host$/, ""));
byId("key").setAttribute("value", key);
byId("open").removeAttribute("disabled");
