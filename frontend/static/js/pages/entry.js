/** The page of one Hall of Fame entry. */

import { copyOnClick, shareOnClick } from "../ui/copy.js";
import { byId } from "../ui/dom.js";
import { openReport } from "./report.js";

const url = byId("copy").dataset.link ?? location.href;
copyOnClick(byId("copy"), () => url);
shareOnClick(byId("share"), () => ({ title: document.title, url }));
const report = document.getElementById("report");
const { report: game, name = "" } = report?.dataset ?? {};
report?.addEventListener("click", () => openReport({ game, name }));
