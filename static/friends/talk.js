// Reactions: saying one, and showing the others' by their seats.

import { all, one, table, warn } from "../table/page.js";

const SHOWN_FOR = 3500;
const MARGIN = 6;

const sheet = one("#talk");
const mute = one("#mute");
const lastHeard = new Map();

function hear({ seat, reaction, at }) {
  const own = seat === Number(table().dataset.seat);
  if (lastHeard.get(seat) >= at) return;
  lastHeard.set(seat, at);
  if (own || mute.checked || !one(`[data-speaker="${seat}"]`)) return;
  show(seat, reaction);
}

function show(seat, reaction) {
  const words = sheet.querySelector(`[value="${reaction}"]`)?.textContent;
  if (!words) return;
  const sentence = one(`[data-speaker="${seat}"]`).content.firstChild.cloneNode(true);
  sentence.querySelector("q").textContent = words;
  one("#heard").append(sentence);

  one(`[data-said-by="${seat}"]`)?.remove();
  const bubble = document.createElement("p");
  bubble.textContent = words;
  bubble.dataset.saidBy = seat;
  one(".bubbles").append(bubble);
  point(bubble, one(`[data-player="${seat}"]`));
  setTimeout(() => [bubble, sentence].forEach((each) => each.remove()), SHOWN_FOR);
}

/** Under another player's seat, or over one's own button, and never off the screen. */
function point(bubble, seat) {
  const from = (seat ?? one("#open-talk")).getBoundingClientRect();
  const middle = from.left + from.width / 2;
  const left = Math.min(Math.max(middle - bubble.offsetWidth / 2, MARGIN), innerWidth - bubble.offsetWidth - MARGIN);
  bubble.classList.toggle("own", !seat);
  bubble.style.left = `${left}px`;
  bubble.style.top = `${seat ? from.bottom : from.top - bubble.offsetHeight}px`;
  bubble.style.setProperty("--tail", `${middle - left}px`);
}

async function say(event) {
  event.preventDefault();
  const { target: form, submitter } = event;
  const body = new URLSearchParams(new FormData(form, submitter));
  sheet.hidePopover();
  rest(true);
  try {
    const answer = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(10_000) });
    if (answer.ok) show(Number(table().dataset.seat), submitter.value);
    else warn(answer.status === 429 ? await answer.text() : sheet.dataset.unsent);
  } catch {
    warn(sheet.dataset.unsent);
  }
  setTimeout(() => rest(false), sheet.dataset.pause * 1000);
}

function rest(resting) {
  for (const button of all("[data-reaction]")) button.disabled = resting;
}

export function listenToTalk(live) {
  live.addEventListener("news", ({ detail }) => detail.said?.forEach(hear));
  sheet.addEventListener("submit", say);
  mute.checked = document.cookie.split("; ").includes("muted=1");
  mute.addEventListener("change", () => {
    document.cookie = `muted=1; path=/; samesite=lax; max-age=${mute.checked ? 365 * 24 * 3600 : 0}`;
  });
}
