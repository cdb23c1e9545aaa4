// The table's running numbers during a show. The server sends them as a frame for each step.

import { all, one } from "./page.js";

export const seatOf = (seat) => one(`[data-player="${seat}"]`);

export function showFrame({ turn, scores, hands, passed, boneyard, count }) {
  showScores(scores);
  for (const seat of all("[data-player]")) {
    const number = Number(seat.dataset.player);
    seat.toggleAttribute("data-turn", number === turn);
    seat.toggleAttribute("data-passed", passed.includes(number));
    showBacks(seat, hands[number]);
  }
  showBoneyard(boneyard);
  one(".sum")?.replaceChildren(count);
}

export function showScores(scores) {
  for (const side of all(".side")) {
    const score = scores[side.dataset.side];
    side.style.setProperty("--score", score);
    side.lastChild.textContent = score;
  }
}

export function showBoneyard(size) {
  if (!one(".boneyard")) return;
  showBacks(one(".boneyard"), size);
  one(".boneyard b").textContent = size;
}

/** Returns the last of them. */
export function showBacks(holder, count) {
  const backs = holder.querySelector(".backs");
  while (backs.children.length > count) backs.lastElementChild.remove();
  while (backs.children.length < count) backs.append(one("#spare-back").content.cloneNode(true));
  return backs.lastElementChild;
}
