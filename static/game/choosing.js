// Taps and drags. The server has marked where each tile may go; nothing here knows a rule.

import { animate, boxOf, flyOut } from "./motion.js";
import { all, centre, one, stage, switchedOn, table, warn } from "./page.js";

const DRAG_STARTS = 8;
// A finger that rolls no further than this meant a tap.
const ROLL = 18;
const DROP_REACH = 64;

let drag = null;
let justDragged = false;

const litEnds = () => all("[data-end]");
const chosen = () => one("[data-chosen]");

function light(slot) {
  cancelChoice();
  slot.toggleAttribute("data-chosen", true);
  for (const end of all(".end").filter(({ dataset }) => dataset.arm in slot.dataset)) {
    const { arm } = end.dataset;
    const points = Number(slot.dataset[arm]);
    Object.assign(end, { disabled: false, value: `${slot.dataset.tile} ${arm}` });
    end.dataset.end = arm;
    end.lastChild.textContent = points ? `+${points}` : "";
  }
}

export function cancelChoice() {
  const slot = chosen();
  if (!slot) return;
  if (document.activeElement.matches(".end")) slot.focus();
  slot.removeAttribute("data-chosen");
  for (const end of litEnds()) {
    end.disabled = true;
    end.removeAttribute("data-end");
    end.removeAttribute("data-near");
  }
  warn("");
}

function tap(slot) {
  if (!("playable" in slot.dataset)) {
    cancelChoice();
    warn(one("[data-hand]").dataset.misfit);
    animate(slot.firstElementChild, { rotate: ["0deg", "-4deg", "4deg", "0deg"] }, 220);
    return;
  }
  light(slot);
  const [first] = litEnds();
  if ("either" in slot.dataset && switchedOn("auto_end")) return first.click();
  warn(stage.dataset.choose);
  (one("[data-end][data-hinted]") ?? first).focus();
}

/** Answer a play at once, before the server does. */
export function sendOff(move) {
  const [name, arm] = move.split(" ");
  const tile = one(`[data-hand] [data-tile="${name}"] .tile`);
  cancelChoice();
  if (!tile) return;
  flyOut(tile, one(arm ? `[data-arm="${arm}"]` : ".line"));
  table().dataset.showing = "moves";
}

/** Bring back a tile that was dropped on nothing, or that the server never heard of. */
export function takeBack() {
  delete table().dataset.showing;
  for (const tile of all(".hand .tile")) {
    tile.getAnimations().forEach((animation) => animation.cancel());
    const { translate } = tile.style;
    tile.removeAttribute("style");
    if (translate) animate(tile, [{ translate, offset: 0 }], 180);
  }
}

function nearestEnd({ clientX, clientY }) {
  const distance = (end) => {
    const { x, y } = centre(boxOf(end));
    return Math.hypot(x - clientX, y - clientY);
  };
  const within = litEnds().filter((end) => distance(end) < DROP_REACH);
  return within.sort((a, b) => distance(a) - distance(b))[0];
}

function overCloth({ clientX, clientY }) {
  const { left, right, top, bottom } = boxOf(one(".cloth"));
  return clientX > left && clientX < right && clientY > top && clientY < bottom;
}

function follow(event, skip) {
  if (event.pointerId !== drag?.pointerId) return;
  const [x, y] = [event.clientX - drag.clientX, event.clientY - drag.clientY];
  if (!drag.moving) {
    if (Math.hypot(x, y) < DRAG_STARTS) return;
    drag.moving = true;
    skip();
    light(drag.slot);
  }
  const near = nearestEnd(event);
  // Over an end the tile shrinks, so that the end still shows around it.
  const carried = { translate: `${x}px ${y}px`, scale: near ? 0.55 : 1, transition: "scale .12s" };
  Object.assign(drag.slot.firstElementChild.style, carried);
  litEnds().forEach((end) => end.toggleAttribute("data-near", end === near));
}

function drop(event) {
  if (event.pointerId !== drag?.pointerId) return;
  const { slot, moving, clientX, clientY } = drag;
  drag = null;
  if (!moving) return;
  const released = event.type === "pointerup" && slot.isConnected;
  const target = "lead" in slot.dataset ? overCloth(event) && slot : nearestEnd(event);
  if (released && target) {
    target.click();
  } else {
    cancelChoice();
    takeBack();
    if (released && Math.hypot(event.clientX - clientX, event.clientY - clientY) < ROLL) slot.click();
  }
  justDragged = true;
  setTimeout(() => (justDragged = false));
}

/** `waiting()` is true while the server has yet to answer; `skip()` ends any animation. */
export function listenForChoices(waiting, skip) {
  stage.addEventListener("pointerdown", ({ target, pointerId, clientX, clientY, button }) => {
    const slot = target.closest("[data-playable]");
    if (slot && button === 0 && !drag?.moving && !waiting()) drag = { slot, pointerId, clientX, clientY };
  });
  addEventListener("pointermove", (event) => follow(event, skip));
  addEventListener("pointerup", drop);
  addEventListener("pointercancel", drop);

  stage.addEventListener(
    "click",
    (event) => {
      const slot = event.target.closest("[data-hand] button");
      const ignored = justDragged || (waiting() && event.target.closest("button[form]"));
      if (ignored || slot?.name === "tile") event.preventDefault();
      if (ignored) return;
      if (slot?.name === "tile") tap(slot);
      else if (!event.target.closest("[data-end]")) cancelChoice();
    },
    { capture: true },
  );
}
