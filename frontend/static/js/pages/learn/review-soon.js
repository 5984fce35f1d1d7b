/** Stands in for a review until its board has been solved. */

import { pageData } from "../../ui/dom.js";
import { whenSolved } from "./solved.js";

whenSolved(pageData("board-id"), () => location.reload());
