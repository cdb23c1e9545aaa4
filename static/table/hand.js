// Sliding the hand's tiles to their new places, but never under a finger.

import { animate, boxOf } from "./motion.js";
import { all, centre, stage } from "./page.js";

const SLIDE = 180;
// A touch becomes a click a moment after the finger lifts.
const AFTER_LIFTING = 120;

let pressed = false;
let lifting;
let slides = [];

stage.addEventListener("pointerdown", ({ target }) => {
  if (!target.closest(".hand")) return;
  clearTimeout(lifting);
  pressed = true;
  slides.filter(({ playState }) => playState === "running").forEach((slide) => slide.pause());
});

for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    lifting = setTimeout(() => {
      pressed = false;
      slides.filter(({ playState }) => playState === "paused").forEach((slide) => slide.play());
    }, AFTER_LIFTING);
  });
}

/** Hold each tile in the box that `boxes` has for it, then after a `wait` slide them together. */
export function easeHand(boxes, wait) {
  const kept = all(".hand > *").filter((slot) => boxes.has(slot.dataset.tile));
  const starts = kept.map((slot) => {
    const [from, to] = [boxes.get(slot.dataset.tile), boxOf(slot)];
    const [a, b] = [centre(from), centre(to)];
    return { translate: `${a.x - b.x}px ${a.y - b.y}px`, scale: from.width / to.width };
  });
  kept.forEach((slot, index) => Object.assign(slot.style, starts[index]));
  const release = () => {
    if (pressed) return setTimeout(release, 50);
    slides = kept.map((slot, index) => {
      Object.assign(slot.style, { translate: "", scale: "" });
      return animate(slot, [{ ...starts[index], offset: 0 }], SLIDE);
    });
  };
  setTimeout(release, wait);
}
