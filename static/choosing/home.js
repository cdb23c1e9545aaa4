// The home page's options follow the mode, and what is picked here goes along to the other games.

import { keepPicks, leavePostBehind } from "./picks.js";

const form = document.querySelector(".options");
leavePostBehind(form);
const { mode, level, target, house_rules: houseRule } = form.elements;
const more = document.getElementById("more");
const game = () => form.querySelector("[name=mode]:checked");
const usualTarget = () => (game().closest(".plain") ? game().dataset.target : target.value);
const picked = new URLSearchParams(target.value === usualTarget() ? {} : { target: target.value });
if (new URLSearchParams(location.search).has("level")) picked.set("level", level.value);

function follow() {
  if (!picked.has("target")) target.value = usualTarget();
  houseRule.disabled = mode.value !== houseRule.dataset.mode;
  form.dataset.rungs = game().dataset.rungs;
  more.search = picked;
}

form.addEventListener("click", ({ target: { name, value } }) => {
  if (name === "level" || name === "target") picked.set(name, value);
  follow();
  if (name) keepPicks(form, new Set([name, "mode", "target", "house_rules"]));
});
follow();
