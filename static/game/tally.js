// The table's running numbers during a show: scores, the count, the boneyard and the other hand.

import { boxOf } from "./motion.js";
import { all, one } from "./page.js";

/** Put the numbers back as they were before `entries`. Returns what restores them. */
export function rewind(before, entries, dealt) {
  const parts = all(".side, .boneyard, .backs, .count");
  const truth = parts.map((part) => part.cloneNode(true));
  for (const side of all(".side")) setScore(side, before.scores.split(" ")[side.dataset.side]);
  for (const { dataset } of entries) if (dataset.kind === "draw") countBoneyard(Number(dataset.size));
  if (!dealt) one(".backs").replaceChildren(...before.backs);
  else while (all(".backs > *").length < all(".hand > *").length) addBack();
  const count = one(".sum");
  if (count) {
    count.dataset.last = count.textContent;
    count.textContent = dealt ? "" : (before.count ?? "");
  }
  return () =>
    parts.forEach((part, index) => {
      part.style.cssText = truth[index].style.cssText;
      part.replaceChildren(...truth[index].childNodes);
    });
}

/** Credit an entry's points. The server gives the count after the last play and the one before. */
export function score({ by, points }, lastPlay, playBefore) {
  const side = one(`[data-side="${by}"]`);
  setScore(side, Number(side.lastChild.textContent) + Number(points));
  const count = one(".sum");
  if (count && (lastPlay || playBefore)) count.textContent = count.dataset[lastPlay ? "last" : "earlier"];
}

export function addBack() {
  return one(".backs").appendChild(one("#spare-back").content.firstElementChild.cloneNode(true));
}

/** Take a face-down tile from the other hand, and say where it stood. */
export function removeBack() {
  const back = one(".backs").lastElementChild ?? addBack();
  const box = boxOf(back.firstElementChild);
  back.remove();
  return box;
}

export function countBoneyard(change) {
  const boneyard = one(".boneyard b");
  boneyard.textContent = Number(boneyard.textContent) + change;
}

function setScore(side, points) {
  side.style.setProperty("--score", points);
  side.lastChild.textContent = points;
}
