// A game's own page. The server checks each change and words the rules, so none are known here.

import { keepPicks, leavePostBehind } from "./picks.js";

const form = document.querySelector(".set-up");
leavePostBehind(form);
const { seat1, seat2, seat3 } = form.elements;
const seats = [seat1, seat2, seat3];
const allGames = document.getElementById("all-games");
const picked = new URLSearchParams(allGames.search);
const GO_TOGETHER = { seat1: seats.map((seat) => seat.name), target: ["target", "other_target"] };
// The other seats follow the first, until they are given a choice of their own.
const followers = new Set([seat2, seat3].filter((seat) => seat.value === seat1.value));
let asking = new AbortController();

function showFace(seat) {
  const { face, tint } = seat.selectedOptions[0].dataset;
  const portrait = seat.parentElement.querySelector(".face");
  portrait.setAttribute("class", `face ${tint}`);
  portrait.firstElementChild.setAttribute("href", face);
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
  if (seats.includes(field)) {
    followers.delete(field);
    if (field === seat1) for (const seat of followers) seat.value = field.value;
    carry(...seats);
    seats.forEach(showFace);
  } else {
    if (field.name === "seating" || field.name === "target") carry(field);
    check();
  }
  keepPicks(form, GO_TOGETHER[field.name] ?? [field.name]);
});
seats.forEach(showFace);
