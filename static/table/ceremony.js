// The moments: a face's reaction, a banner, counting the pips, a win's celebration, and the shuffle. Loaded when first needed.

import { seatOf } from "./frame.js";
import { animate, boxOf, paced } from "./motion.js";
import { all, one, stage, switchedOn } from "./page.js";
import { slide, tone, vibrate } from "./sound.js";

const LONGEST_COUNT = 1500;
const SHUFFLE = 750;
const BANNER = 800;

const between = (least, most) => least + Math.random() * (most - least);
const pipsOn = (tile) => tile.getAttribute("aria-label").split("-").reduce((sum, half) => sum + Number(half), 0);

/** A face shows only what its own move, which everyone has just seen, came to. */
export function react({ seat, points }) {
  const face = seatOf(seat)?.querySelector(".face");
  if (!face || switchedOn("still_faces")) return;
  const [mood, jolt] = points ? ["cheering", "0 -12%"] : ["wincing", "0 9%"];
  face.classList.add(mood);
  animate(face, { translate: ["0 0", jolt, "0 0", jolt, "0 0"] }, 360);
  setTimeout(() => face.classList.remove(mood), paced(1100));
}

export async function callOut(show, words) {
  const banner = one(".cloth").appendChild(document.createElement("b"));
  Object.assign(banner, { className: "banner", textContent: words, ariaHidden: "true" });
  show.onFinish(() => banner.remove());
  animate(banner, { scale: [0.3, 1.12, 1], opacity: [0, 1, 1] }, 260);
  await show.wait(BANNER);
  banner.remove();
}

/** Count every hand at once, a pip at a time, lifting each tile as its turn comes. */
export async function countPips(show) {
  const hands = all(".pips").map((total) => {
    const truth = total.textContent;
    show.onFinish(() => (total.textContent = truth));
    total.textContent = 0;
    const tiles = [...total.parentElement.querySelectorAll(".tile")];
    return { total, pips: tiles.flatMap((tile) => Array(pipsOn(tile)).fill(tile)) };
  });
  all(".shown .tile").forEach((tile) => show.follow(animate(tile, { scale: ["0 1", "1 1"] }, 220)));
  await show.wait(350);
  const most = Math.max(...hands.map(({ pips }) => pips.length));
  for (let counted = 0; counted < most; counted++) {
    for (const { total, pips } of hands.filter(({ pips }) => counted < pips.length)) {
      total.textContent = counted + 1;
      if (pips[counted] !== pips[counted - 1]) animate(pips[counted], { translate: ["0 0", "0 -7px", "0 0"] }, 260);
    }
    tone(520 + (500 * counted) / most, 0, 0.03, 0.04);
    await show.wait(Math.min(75, LONGEST_COUNT / most));
  }
  await show.wait(250);
}

export function presentResult() {
  const result = one(".result");
  if (!result) return;
  animate(result, [{ opacity: 0, scale: 0.94, offset: 0 }], 260);
  if (!result.matches(".won")) return;
  const match = result.matches("[data-phase=match-over] *");
  const notes = match ? [523, 659, 784, 1047, 784, 1047] : [659, 880];
  notes.forEach((pitch, index) => tone(pitch, index * 0.12, index === notes.length - 1 ? 0.7 : 0.25));
  vibrate(match ? [40, 60, 40, 60, 120] : 40);
  if (match && paced(1)) throwConfetti(boxOf(result));
}

function throwConfetti({ left, top, width }) {
  for (let thrown = 0; thrown < 70; thrown++) {
    const piece = stage.appendChild(document.createElement("i"));
    piece.className = "confetti";
    piece.style.cssText = `left:${left + width / 2}px;top:${top}px;--hue:${[42, 42, 145, 200, 8][thrown % 5]}`;
    const [x, y] = [between(-0.5, 0.5) * Math.min(innerWidth, 1000), between(0.35, 1) * -top];
    const frames = [
      { translate: "0 0", easing: "cubic-bezier(.1,.8,.3,1)" },
      { translate: `${x * 0.85}px ${y}px`, opacity: 1, easing: "ease-in", offset: 0.35 },
      { translate: `${x}px ${y + 260}px`, opacity: 0, transform: `rotate3d(1,${Math.random()},1,${between(2, 5)}turn)` },
    ];
    animate(piece, frames, between(1800, 3000), { easing: "linear" }).onfinish = () => piece.remove();
  }
}

/** Swirl a heap of face-down tiles on the cloth. */
export async function shuffle(show) {
  const heap = one(".cloth").appendChild(document.createElement("div"));
  heap.className = "heap";
  show.onFinish(() => heap.remove());
  for (let added = 0; added < 28; added++) {
    heap.append(one("#spare-back").content.cloneNode(true));
    const [angle, reach, tilt] = [between(0, 360), between(40, 380), between(0, 180)];
    const at = (turn, out) => `rotate(${angle + turn}deg) translateX(${out}%) rotate(${tilt}deg)`;
    const way = added % 2 ? 1 : -1;
    const transform = [at(0, reach), at(way * 150, 420 - reach), at(way * 280, reach / 2), at(way * 330, 0)];
    animate(heap.lastElementChild, { transform }, SHUFFLE, { easing: "ease-in-out", fill: "forwards" });
  }
  for (let rattle = 0; rattle < 10; rattle++) {
    slide();
    await show.wait(SHUFFLE / 10);
  }
  animate(heap, { opacity: [1, 1, 0] }, 450, { fill: "forwards" });
}
