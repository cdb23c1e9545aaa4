// What only a table with friends does. Nothing here is loaded against the computer.

import { keepWatch } from "../live/watch.js";
import { one, stage, table } from "../table/page.js";
import { live } from "../table/table.js";
import { showWatchers } from "../watching/count.js";
import { listenToTalk } from "./talk.js";

const PATIENCE = 5000;
// The next stage calls a player from the event's page, so its result does not keep them long.
const TIME_TO_READ = 15_000;

let polling = false;
let deadline;
let told = "";
let staleMove = null;

async function poll() {
  if (polling) return;
  polling = true;
  try {
    const answer = await fetch(one("#talk").dataset.newsUrl, {
      signal: AbortSignal.timeout(PATIENCE),
    });
    live.learn(await answer.json());
  } catch {
    // The table's own request finds out what is wrong, and says so.
    live.refresh();
  } finally {
    polling = false;
  }
}

/** The server says how long a quiet player has left. This counts it down, without redrawing. */
function tick() {
  const note = one("[data-seconds-left]");
  if (!note) return;
  const left = Math.max(Math.ceil((deadline - Date.now()) / 1000), 0);
  const clock = note.querySelector("time");
  note.hidden = left > note.dataset.shownFrom;
  if (clock) clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (clock && !left) timeIsUp(note);
  tell();
}

function timeIsUp(note) {
  const earlier = note.querySelector("[data-until-then]");
  if (!earlier) return document.hidden || live.refresh(true);
  // The player on turn may be half way through a move.
  earlier.nextElementSibling.hidden = false;
  earlier.remove();
}

/** Read the note out once, and not again for each second on its clock. */
function tell() {
  const words = one(".note:not([hidden]) p:not([hidden])")?.textContent ?? "";
  const gist = words.replace(/\d+:\d\d/, "");
  if (words && gist !== told) one("#heard").textContent = words;
  told = gist;
}

function tableChanged() {
  deadline = Date.now() + one("[data-seconds-left]")?.dataset.secondsLeft * 1000;
  tick();
  tell();
}

function comeBack() {
  if (!document.hidden) one("#come-back")?.click();
}

/** A friend's move came first, and the server says that this one may simply be sent again. */
function noteStale({ detail: { xhr, requestConfig } }) {
  if (xhr.getResponseHeader("X-Stale") === "retry") staleMove = requestConfig.parameters.move;
}

function sendAgain() {
  const [move, form] = [staleMove, one("#move")];
  staleMove = null;
  if (move) htmx.ajax("POST", form.action, { source: form, values: { move } }).catch(() => {});
}

stage.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-Stale-Retry"] = "true";
});
stage.addEventListener("htmx:beforeSwap", noteStale);
stage.addEventListener("htmx:afterSwap", () => {
  tableChanged();
  setTimeout(sendAgain);
  if (one("#to-event")) setTimeout(() => location.assign(one("#to-event").href), TIME_TO_READ);
});
stage.addEventListener("click", ({ target }) => target.closest("button, a, .sheet") || comeBack());
document.addEventListener("visibilitychange", comeBack);

setInterval(tick, 1000);
tableChanged();
listenToTalk(live);
live.addEventListener("news", ({ detail }) => showWatchers(detail.watchers));
keepWatch(live, poll, { urgent: () => "endsIn" in table().dataset });
