/** Once any page is idle: sends the progress made offline, and notes it for the next time. */

import { ownDay } from "../../ui/own-day.js";
import { isKeptProgressStale } from "../learn/kept-progress.js";
import { readProgress } from "../learn/progress.js";
import { resendSaves } from "../learn/saves.js";

resendSaves()
  .then(() => (isKeptProgressStale() ? readProgress(ownDay()) : null))
  // The next page tries again.
  .catch(() => {});
