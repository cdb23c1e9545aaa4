// Keeps an event's tables and standings up to date, and takes a player to their table.

import { showLocalDates } from "../site/dates.js";
import { ring } from "../table/sound.js";

const EVERY = 2000;
const PATIENCE = 5000;
const TIME_TO_RING = 400;

const board = document.getElementById("board");
const state = () => board.querySelector("[data-state]").dataset.state;
const typing = () =>
  [...document.querySelectorAll("[name=name], select")].some(
    (each) => each.matches(":focus") || each.value !== (each.defaultValue ?? ""),
  );
const shownFor = state();

function replace(html) {
  const open = [...board.querySelectorAll("details[open]")].map(({ id }) => id);
  const focused = board.contains(document.activeElement) && document.activeElement.id;
  board.innerHTML = html;
  for (const id of open) document.getElementById(id).open = true;
  document.getElementById(focused)?.focus();
  showLocalDates();
}

async function ask() {
  const address = `${board.dataset.url}?version=${board.dataset.version}`;
  const news = await (await fetch(address, { signal: AbortSignal.timeout(PATIENCE) })).json();
  if (news.table && board.dataset.call) {
    document.title = board.dataset.call;
    ring();
    return () => setTimeout(() => location.assign(news.table), TIME_TO_RING);
  }
  if (news.board) replace(news.board);
  board.dataset.version = news.version;
  // The page's own buttons and forms depend on the stage, and on who needs a partner.
  if (state() !== shownFor && !typing()) return () => location.replace(board.dataset.page);
}

async function keepAsking() {
  const wanted = board.dataset.call || !document.hidden;
  const leave = wanted && (await ask().catch(() => null));
  if (leave) leave();
  else setTimeout(keepAsking, EVERY);
}

setTimeout(keepAsking, EVERY);
