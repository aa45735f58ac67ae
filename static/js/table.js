// The entry point of every live page.

import "./actions.js";
import "./addresses.js";
import "./announcements.js";
import "./attention.js";
import "./autosave.js";
import "./controls.js";
import "./copying.js";
import "./drawers.js";
import "./find.js";
import "./focus.js";
import "./form-drafts.js";
import "./games.js";
import "./history.js";
import "./local-times.js";
import { tendLog } from "./log.js";
import "./notebook.js";
import "./notifications.js";
import "./picks.js";
import "./pictures.js";
import "./prices.js";
import "./radios.js";
import "./reloading.js";
import "./roller.js";
import "./mistap-guard.js";
import "./scroll-anchor.js";
import "./spotlight.js";
import "./staying.js";
import "./talk.js";
import "./tray.js";
import "./tumble.js";
import { follow } from "./stream.js";

tendLog();
follow();
