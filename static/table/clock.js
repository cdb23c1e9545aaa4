// Counts down what the server says is left. Only differences of time are used, so a device whose
// own clock is wrong shows the right figure.

import { one, stage, table } from "./page.js";
import { tone } from "./sound.js";
import { live } from "./table.js";

const LAST_SECONDS = 5;
// By then the server should have acted. If it has not, it has given back the time of an outage.
const OVERDUE = 3;

let endsAt;
let warnedAt;

function tableChanged() {
  endsAt = Date.now() + table().dataset.endsIn * 1000;
  tick();
}

function tick() {
  const left = (endsAt - Date.now()) / 1000;
  if (left < -OVERDUE) {
    endsAt = Date.now();
    live.refresh(true);
  }
  one("[data-countdown]")?.replaceChildren(Math.max(Math.ceil(left), 0));
  const clock = one(".clock");
  if (clock) show(clock, Math.min(Math.max(left, 0), clock.dataset.allowance));
}

function show(clock, left) {
  const { reserve, warning } = clock.dataset;
  const inReserve = left <= reserve;
  table().dataset.clock = Math.floor(left);
  clock.firstElementChild.textContent = Math.ceil(inReserve ? left : left - reserve);
  clock.classList.toggle("in-reserve", inReserve);
  clock.classList.toggle("last-seconds", left <= LAST_SECONDS);
  if (!warning || left > LAST_SECONDS || warnedAt === table().dataset.seq) return;
  warnedAt = table().dataset.seq;
  one("#heard").textContent = warning;
  for (const delay of [0, 0.25]) tone(660, delay, 0.15);
}

stage.addEventListener("htmx:afterSwap", tableChanged);
document.addEventListener("visibilitychange", () => document.hidden || live.refresh(true));
setInterval(tick, 200);
tableChanged();
