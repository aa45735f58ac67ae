// The entry point of every live page.

import "./actions.js";
import "./controls.js";
import "./games.js";
import "./log.js";
import "./picks.js";
import "./roller.js";
import "./slips.js";
import "./words.js";
import { follow } from "./stream.js";

follow();
