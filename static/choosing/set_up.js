// A game's own page. The server checks each change and words the rules, so none are known here.

import { keepPicks, leavePostBehind } from "./picks.js";

const form = document.querySelector(".set-up");
leavePostBehind(form);
const { level, seat1, seat2, seat3 } = form.elements;
const seats = [seat1, seat2, seat3];
const allGames = document.getElementById("all-games");
const picked = new URLSearchParams(allGames.search);
const GO_TOGETHER = { level: seats.map((seat) => seat.name), target: ["target", "other_target"] };
let asking = new AbortController();

function showSharedLevel() {
  const inPlay = seats.filter((seat) => seat === seat1 || seat.offsetParent);
  const levels = new Set(inPlay.map((seat) => seat.value));
  for (const radio of level) radio.checked = levels.size === 1 && levels.has(radio.value);
}

function carry(...fields) {
  for (const { name, value } of fields) picked.set(name, value);
  allGames.search = picked;
  document.getElementById("usual").search = `${picked}&rules=usual`;
}

async function check() {
  asking.abort();
  asking = new AbortController();
  const fields = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "token", "nickname"]) fields.delete(name);
  // A refusal that may no longer hold is worse than none: Play checks again.
  document.getElementById("refusal").replaceChildren();
  try {
    const answer = await fetch(`${form.dataset.check}?${fields}`, { signal: asking.signal });
    const parts = new DOMParser().parseFromString(await answer.text(), "text/html");
    for (const id of answer.ok ? ["refusal", "in-words"] : []) {
      document.getElementById(id).replaceChildren(...parts.getElementById(id).childNodes);
    }
  } catch {
    // Overtaken by a later change, or offline.
  }
}

// Not "change": a number sends that as Play is pressed, and Play would move as the refusal went.
form.addEventListener("input", ({ target: field }) => {
  if (field.name === "level") {
    for (const seat of seats) seat.value = field.value;
    carry(...seats);
  } else if (seats.includes(field)) carry(field);
  else {
    if (field.name === "seating" || field.name === "target") carry(field);
    check();
  }
  showSharedLevel();
  keepPicks(form, GO_TOGETHER[field.name] ?? [field.name]);
});
showSharedLevel();
