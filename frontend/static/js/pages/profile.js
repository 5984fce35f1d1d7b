/** Another player's profile. */

import { byId } from "../ui/dom.js";
import { openReport } from "./report.js";

const button = byId("report");
const { player, name = "" } = button.dataset;
button.addEventListener("click", () => openReport({ player: Number(player), name }));
