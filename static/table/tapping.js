// Taps and drags. The server has marked where each tile may go; nothing here knows a rule.

import { isBusy } from "./guard.js";
import { animate, boxOf, flyOut } from "./motion.js";
import { all, centre, one, stage, switchedOn, table, warn } from "./page.js";

const DRAG_STARTS = 8;
// A finger that rolls no further than this meant a tap.
const ROLL = 18;
const DROP_REACH = 64;
// In short sides of a tile: far enough to take in the half that an end shows.
const DROP_UNITS = 1.8;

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
    end.lastElementChild.textContent = points ? `+${points}` : "";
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
  one(".commentary").replaceChildren();
}

/** Bring back a tile that was dropped on nothing, or that the server never heard of. */
export function takeBack() {
  delete table().dataset.showing;
  for (const tile of all(".hand .tile")) {
    for (const animation of tile.getAnimations()) animation.cancel();
    const { translate } = tile.style;
    tile.removeAttribute("style");
    if (translate) animate(tile, [{ translate, offset: 0 }], 180);
  }
}

function nearest(ends, { clientX, clientY }) {
  const laid = one("[data-line] .tile");
  const reach = laid && Math.max(DROP_REACH, DROP_UNITS * parseFloat(getComputedStyle(laid).width));
  const distance = (end) => {
    const { x, y } = centre(boxOf(end));
    return Math.hypot(x - clientX, y - clientY);
  };
  return ends.filter((end) => distance(end) < reach).sort((a, b) => distance(a) - distance(b))[0];
}

function overCloth({ clientX, clientY }) {
  const { left, right, top, bottom } = boxOf(one(".cloth"));
  return clientX > left && clientX < right && clientY > top && clientY < bottom;
}

function follow(event) {
  if (event.pointerId !== drag?.pointerId) return;
  const [x, y] = [event.clientX - drag.clientX, event.clientY - drag.clientY];
  if (!drag.moving) {
    if (Math.hypot(x, y) < DRAG_STARTS) return;
    drag.moving = true;
    light(drag.slot);
  }
  const near = nearest(litEnds(), event);
  // Over an end the tile shrinks, so that the end still shows around it.
  const carried = { translate: `${x}px ${y}px`, scale: near ? 0.55 : 1, transition: "scale .12s" };
  Object.assign(drag.slot.firstElementChild.style, carried);
  for (const end of litEnds()) end.toggleAttribute("data-near", end === near);
}

function drop(event) {
  if (event.pointerId !== drag?.pointerId) return;
  const { slot, moving, clientX, clientY } = drag;
  drag = null;
  if (!moving) return;
  const released = event.type === "pointerup" && slot.isConnected;
  const target = "lead" in slot.dataset ? overCloth(event) && slot : nearest(litEnds(), event);
  if (released && target) {
    target.click();
  } else {
    cancelChoice();
    takeBack();
    const rolled = Math.hypot(event.clientX - clientX, event.clientY - clientY) < ROLL;
    const misfit = overCloth(event) && !("playable" in slot.dataset);
    if (released && (rolled || misfit)) slot.click();
    else if (released && nearest(all(".end"), event)) warn(stage.dataset.wrongEnd);
  }
  justDragged = true;
  setTimeout(() => (justDragged = false));
}

function pickUp({ target, pointerId, clientX, clientY, button }) {
  const slot = target.closest("[data-hand] button");
  if (!slot || button !== 0 || drag?.moving || isBusy(slot)) return;
  drag = { slot, pointerId, clientX, clientY };
}

/** `settle()` has the table ignore input for a moment. */
export function listenForChoices(settle) {
  function onClick(event) {
    if (justDragged) return event.preventDefault();
    const slot = event.target.closest("[data-hand] button");
    if (slot?.form.method === "get") {
      // With no script, this form would ask the server where the tile fits.
      event.preventDefault();
      tap(slot);
      // An end lights away from a finger, but takes the focus from under a key.
      if (chosen() && event.isTrusted && event.detail === 0) settle();
    } else if (!event.target.closest("[data-end]")) {
      cancelChoice();
    }
  }

  stage.addEventListener("pointerdown", pickUp);
  addEventListener("pointermove", follow);
  addEventListener("pointerup", drop);
  addEventListener("pointercancel", drop);
  stage.addEventListener("click", onClick, { capture: true });
}
