// Keeps a list of tables up to date.

import { follow } from "../live/follow.js";

follow(document.getElementById("tables"), 2000, () => !document.hidden);
