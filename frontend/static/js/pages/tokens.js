/** The page that shows a new token. */

import { copyOnClick } from "../ui/copy.js";
import { byId } from "../ui/dom.js";

copyOnClick(byId("copy"), () => byId("secret").textContent ?? "");
// A reload then asks for the list, instead of sending the form again.
history.replaceState(null, "", location.href);
