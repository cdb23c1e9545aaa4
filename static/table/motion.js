// Moving things on screen, at the player's speed, or not at all if they prefer less motion.

import { centre, settings } from "./page.js";

const PACE = { slow: 1.6, normal: 1, fast: 0.5 };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const FLIGHT = 280;

export const paced = (milliseconds) => (stillness.matches ? 0 : milliseconds * PACE[settings.speed]);

export function animate(element, frames, milliseconds, options) {
  const timing = { duration: paced(milliseconds), easing: "cubic-bezier(.3,.1,.2,1)", ...options };
  return element.animate(frames, timing);
}

export const boxOf = (element) => element.getBoundingClientRect();

const shortSide = (box) => Math.min(box.width, box.height);

/** Bring a tile to where it lies, from the box `from` and an angle of `turned` degrees. */
export function flyIn(tile, from, turned = 0) {
  const box = boxOf(tile);
  const style = getComputedStyle(tile);
  // The line may itself be easing to a new size.
  const zoom = shortSide(box) / parseFloat(style.width);
  const [start, end] = [centre(from), centre(box)];
  const angle = parseFloat(style.rotate) || 0;
  const first = {
    translate: `${(start.x - end.x) / zoom}px ${(start.y - end.y) / zoom}px`,
    scale: shortSide(from) / shortSide(box),
    rotate: `${turned + Math.round((angle - turned) / 360) * 360}deg`,
    zIndex: 3,
  };
  return animate(tile, [first, { zIndex: 3 }], FLIGHT);
}

/** Send a tile towards `target` and keep it there, until the server says where it lies. */
export function flyOut(tile, target) {
  const from = centre(boxOf(tile.parentElement));
  const to = centre(boxOf(target));
  tile.parentElement.style.zIndex = 3;
  const last = { translate: `${to.x - from.x}px ${to.y - from.y}px`, scale: 0.8 };
  return animate(tile, [last], FLIGHT, { fill: "forwards" });
}

/** Ease the line from the view in which `anchor`, one of its tiles, filled the box `from`. */
export function easeView(line, anchor, from) {
  line.getAnimations().forEach((earlier) => earlier.cancel());
  const box = boxOf(anchor);
  const corner = boxOf(line);
  const [start, end] = [centre(from), centre(box)];
  const transformOrigin = `${end.x - corner.left}px ${end.y - corner.top}px`;
  const transform = `translate(${start.x - end.x}px, ${start.y - end.y}px) scale(${from.width / box.width})`;
  return animate(line, [{ transform, transformOrigin }, { transform: "none", transformOrigin }], 380);
}

export function raisePoints(points, tile) {
  const { x, y } = centre(boxOf(tile));
  const chip = Object.assign(document.createElement("b"), {
    className: "points",
    textContent: points,
    ariaHidden: "true",
  });
  Object.assign(chip.style, { left: `clamp(4em, ${x}px, 100vw - 4em)`, top: `${y}px` });
  tile.closest("[data-table]").append(chip);
  const frames = {
    transform: ["scale(.5)", "translateY(-36px)", "translateY(-60px)"],
    opacity: [0, 1, 1, 1, 0],
  };
  animate(chip, frames, 1100, { easing: "ease-out" }).onfinish = () => chip.remove();
}
