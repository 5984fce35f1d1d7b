/** What runs on every page. */

import "./last-pupil.js";
import "./last-subscriber.js";
import "./local-time.js";
import "./popup.js";
import "./second-tap.js";
import "./settings.js";
import { prepareForOffline } from "./worker.js";

prepareForOffline();
