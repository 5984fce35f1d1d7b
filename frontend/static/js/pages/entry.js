/** The page of one Hall of Fame entry. */

import { copyOnClick, shareOnClick } from "../ui/copy.js";
import { byId } from "../ui/dom.js";
import { reportOnClick } from "./report.js";

const url = byId("copy").dataset.link ?? location.href;
copyOnClick(byId("copy"), () => url);
shareOnClick(byId("share"), () => ({ title: document.title, url }));
reportOnClick(byId("main"));
