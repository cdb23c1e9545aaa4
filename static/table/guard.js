// No tap or key acts on something not yet seen.
//
// A part of the page whose controls have just appeared, or changed their meaning, is `aria-busy`
// for a moment. The controls of a busy part ignore input, and every control ignores key repeat.

/** Longer than a double tap, and shorter than it takes to look and choose. */
export const MOMENT = 300;

// Opening or closing a sheet does no harm, so those buttons always work.
const CONTROLS = "button:not([popovertarget]), .actions a, .menu a";

const timers = new WeakMap();
let pressedTooSoon = false;

export const isBusy = (element) => element.closest("[aria-busy=true]") !== null;

const isGuarded = (element) => element.closest(CONTROLS) !== null;

export function busyForAMoment(part) {
  clearTimeout(timers.get(part));
  part.setAttribute("aria-busy", true);
  const timer = setTimeout(() => part.setAttribute("aria-busy", false), MOMENT);
  timers.set(part, timer);
}

function onPress({ target }) {
  pressedTooSoon = isBusy(target);
}

function onClick(event) {
  // A script's own click follows from input that has already been let through.
  if (!event.isTrusted) return;
  const tooSoon = isBusy(event.target) || (pressedTooSoon && event.detail > 0);
  pressedTooSoon = false;
  if (!tooSoon || !isGuarded(event.target)) return;
  event.preventDefault();
  event.stopPropagation();
}

function onKey(event) {
  const { key, repeat, target } = event;
  if (!["Enter", " "].includes(key) || !target.closest("a, button")) return;
  // Space clicks only as it is let go, which may be after the moment has passed.
  if (repeat || (isBusy(target) && isGuarded(target))) event.preventDefault();
}

addEventListener("pointerdown", onPress, { capture: true });
addEventListener("click", onClick, { capture: true });
addEventListener("keydown", onKey, { capture: true });
