// An invitation's seats, kept up to date until the match starts.

import { Live } from "../live/live.js";
import { keepWatch } from "../live/watch.js";
import { busyForAMoment, isBusy } from "../table/guard.js";
import { ring } from "../table/sound.js";

const TIME_TO_RING = 300;

const room = document.getElementById("room");
const seats = () => document.getElementById("seats");
const naming = document.getElementById("naming");
const warning = () => seats().querySelector(".warning");
const shownSeq = () => Number(seats().dataset.seq);
const people = () =>
  [...seats().querySelectorAll(".room-seat p")].map(({ textContent }) => textContent);
const buttons = () => [...seats().querySelectorAll("button")].map(({ id }) => id).join(" ");

const live = new Live(room.dataset.socket, shownSeq, refresh);
let requests = 0;
let leaving = false;
let troubled = false;
let before;

function refresh() {
  if (requests || leaving) return;
  const values = { seq: shownSeq(), ...("table" in seats().dataset && { seated: "" }) };
  htmx
    .ajax("GET", room.dataset.url, { source: seats(), swap: "outerHTML", values })
    .catch(() => {});
}

function announce(text) {
  document.getElementById("announcer").textContent = text;
}

function onRequest({ detail: { xhr } }) {
  requests++;
  xhr.addEventListener("loadend", () => {
    requests--;
    leaving ||= xhr.getResponseHeader("HX-Redirect") !== null;
    const failed = xhr.status < 200 || xhr.status >= 400;
    if (failed || (troubled && xhr.status === 204))
      warning().textContent = failed ? room.dataset.offline : "";
    troubled = failed;
    if (!failed && live.behind) refresh();
  });
}

function beforeSwap() {
  before = {
    people: people(),
    focused: seats().contains(document.activeElement),
    seenButtons: isBusy(seats()) ? null : buttons(),
  };
}

function afterSwap() {
  if (buttons() !== before.seenButtons) busyForAMoment(seats());
  if (before.focused && document.activeElement === document.body) seats().focus();
  const changed = people().filter((text, seat) => text !== before.people[seat]);
  announce(
    [warning().textContent, ...changed, seats().querySelector(".status").textContent].join(". "),
  );
}

function onAnswer(event) {
  const { xhr, requestConfig } = event.detail;
  if (requestConfig.elt === naming && xhr.status === 200) {
    naming.elements.nickname.defaultValue = requestConfig.parameters.nickname;
  }
  if (xhr.getResponseHeader("HX-Redirect") !== room.dataset.matchUrl) return;
  event.preventDefault();
  if (room.dataset.call) callPlayer();
  else sitDown();
}

/** Someone who waits for strangers may well be looking elsewhere. */
function callPlayer() {
  document.title = room.dataset.call;
  ring();
  if (document.hidden) document.addEventListener("visibilitychange", sitDown, { once: true });
  else setTimeout(sitDown, TIME_TO_RING);
}

/** The match may start while a name is being typed. Saving the name leads to the table too. */
function sitDown() {
  const nickname = naming?.elements.nickname;
  if (nickname?.value !== nickname?.defaultValue) naming.submit();
  else location.assign(room.dataset.matchUrl);
}

room.addEventListener("htmx:beforeOnLoad", onAnswer);
room.addEventListener("htmx:beforeRequest", onRequest);
room.addEventListener("htmx:beforeSwap", beforeSwap);
room.addEventListener("htmx:afterSwap", afterSwap);

// Some buttons load a page. A refresh or a second tap now could only send the browser elsewhere.
addEventListener("submit", ({ target, defaultPrevented }) => {
  if (defaultPrevented) return;
  leaving = true;
  busyForAMoment(target);
});
addEventListener("pageshow", () => (leaving = false));

live.start();
keepWatch(live, refresh, { urgent: () => Boolean(room.dataset.call) });
