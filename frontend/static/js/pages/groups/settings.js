import { copyOnClick } from "../../ui/copy.js";
import { byId } from "../../ui/dom.js";

copyOnClick(byId("copy"), () => /** @type {HTMLInputElement} */ (byId("invitation")).value);
