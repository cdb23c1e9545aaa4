// Says when a player is wanted at another table. Only someone who has such a table loads this.

import { follow } from "../live/follow.js";
import { ring } from "../table/sound.js";

const notices = document.getElementById("notices");
// Asking is also what keeps a seat at a public table, so that goes on out of view.
const keepsASeat = () => "keepsSeat" in notices.dataset;
let call = "";

function callPlayer() {
  const before = call;
  call = notices.querySelector("[data-call]")?.dataset.call ?? "";
  document.title = call + document.title.replace(before, "");
  if (call && call !== before) ring();
}

follow(notices, keepsASeat() ? 2000 : 4000, () => keepsASeat() || !document.hidden);
notices.addEventListener("change", callPlayer);
notices.addEventListener(
  "click",
  ({ target }) => target.matches("button") && notices.replaceChildren(),
);
callPlayer();
