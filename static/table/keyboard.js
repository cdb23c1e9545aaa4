// Playing by keyboard, and keeping the focus somewhere useful as tables replace each other.

import { isBusy } from "./guard.js";
import { cancelChoice } from "./tapping.js";
import { all, announce, one, switchedOn, table, warn } from "./page.js";

const STEP = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const SHEETS = { m: "#moves", "?": "#keys" };
const NEXT_MOVE = ["[data-playable][data-hinted]", "[data-playable]", ".actions .button:enabled"];

/** Focus the element with this id if it is still worth it, or else the likeliest next move. */
export function refocus(id) {
  const stays = id && !/^(tile-|end-|status|hand|hint)/.test(id);
  const candidates = [...(stays ? [`#${id}`] : []), ...NEXT_MOVE, ".step[href]", ".words:has(.verdict)", "#hand", "#status"];
  for (const element of candidates.map(one)) {
    element?.focus({ preventScroll: true });
    if (element === document.activeElement) return;
  }
}

function moveFocus(step) {
  const row = all(one("[data-end]") ? "[data-end]" : ".hand button");
  const index = row.indexOf(document.activeElement);
  if (index < 0 && !one("[data-end]")) refocus();
  else row.at((index + step) % row.length).focus();
}

/** With nothing in focus: the one thing that there is to do, or else the way to choose. */
function enter({ repeat }) {
  if (repeat || isBusy(table())) return;
  const choices = all("[data-playable], [data-action]");
  refocus();
  if (choices.length === 1) choices[0].click();
}

function describe(part) {
  const tiles = [...part.querySelectorAll("[data-tile]")];
  if (tiles.length) return tiles.map((tile) => tile.getAttribute("aria-label") ?? tile.dataset.tile).join("; ");
  const ends = [...part.querySelectorAll(".end span")];
  if (ends.length) return ends.map((end) => end.textContent).join(" ");
  return part.matches(".sides") ? [...part.children].map((side) => side.textContent).join(", ") : part.textContent;
}

/** Said aloud, and shown in place of the status until the next key. */
function tell(parts) {
  const text = parts.map(describe).join(" ");
  warn(text);
  announce(text);
  addEventListener("keydown", () => one(".warning").textContent === text && warn(""), { once: true, capture: true });
}

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.ctrlKey || event.metaKey || event.altKey || one(":popover-open")) return;
    if (key.length === 1 && !switchedOn("letter_keys")) return;
    const spoken = all("[data-say]").filter(({ dataset }) => dataset.say === key);
    if (key === "Escape") cancelChoice();
    else if (key === "Enter" && event.target === document.body) enter(event);
    else if (key in STEP && "replay" in table().dataset) one(`#step-${key}`).click();
    else if (key in STEP) moveFocus(STEP[key]);
    else if (key in SHEETS) openSheet(one(SHEETS[key]));
    else if (spoken.length) tell(spoken);
    else return;
    event.preventDefault();
  });
}

function openSheet(sheet) {
  const opener = document.activeElement.id;
  sheet.showPopover();
  sheet.focus();
  sheet.addEventListener("beforetoggle", () => setTimeout(() => refocus(opener)), { once: true });
}
