/** What runs on every page. */

import "./popup.js";
import "./second-tap.js";
import "./settings.js";
