// The table's conductor: one request at a time, then the show, then the player's turn again.

import { cancelChoice, listenForChoices, sendOff, takeBack } from "./choosing.js";
import { listenForKeys, refocus } from "./keyboard.js";
import { Live } from "./live.js";
import { paced } from "./motion.js";
import { all, announce, one, stage, switchedOn, table, warn } from "./page.js";
import { listenToSheets } from "./sheets.js";
import { Show, newEntries, snapshot } from "./show.js";

const RETRY = 2000;

const live = new Live(refresh);
let asking = false;
let refreshing = false;
let queued = false;
let show = null;
let before = null;
let trouble = "";
let retry;

function markBusy() {
  table().setAttribute("aria-busy", asking || show !== null);
}

/** Fetch the table if its seq has changed, or `always`. */
function refresh(always = false) {
  if ("replay" in table().dataset) return;
  if (asking || refreshing) {
    queued ||= always;
    return;
  }
  const values = always ? {} : { seq: table().dataset.seq };
  htmx.ajax("GET", stage.dataset.url, { source: stage, target: table(), swap: "outerHTML", values }).catch(() => {});
}

/** htmx reads neither the value nor the `formaction` of a button outside its form. */
function addSubmitter({ detail }) {
  const button = detail.triggeringEvent?.submitter;
  if (button?.name) detail.parameters[button.name] = button.value;
  detail.path = button?.getAttribute("formaction") ?? detail.path;
}

function onRequest(event) {
  const { elt, xhr, requestConfig } = event.detail;
  if (elt === stage) {
    refreshing = true;
  } else if (!table().contains(elt)) {
    return;
  } else if (asking) {
    return event.preventDefault();
  } else {
    asking = true;
    trouble = "";
    show?.finish();
    all(".sheet:popover-open").forEach((sheet) => sheet.togglePopover(false));
    sendOff(requestConfig.parameters.move ?? "");
    markBusy();
  }
  xhr.addEventListener("loadend", () => onAnswer(elt, xhr));
}

function beforeSwap({ detail }) {
  if (detail.target.matches("form")) return;
  // A refresh that crossed with a move may be older than the move's own answer.
  if (detail.requestConfig.elt === stage && asking) detail.shouldSwap = false;
  if (!detail.shouldSwap) return;
  show?.finish();
  const focused = table().contains(document.activeElement) ? document.activeElement.id : null;
  const reading = one("#moves:popover-open") !== null;
  before = { ...snapshot(), focused, reading, news: news(), rematch: one("[data-rematch]") };
}

function afterSwap() {
  if (!before) return;
  const was = before;
  before = null;
  const { title, seq } = table().dataset;
  document.title = title;
  if (was.reading) one("#moves").showPopover();
  if (was.seq === seq && trouble) one(".warning").textContent = trouble;
  const events = newEntries(was).map((entry) => entry.textContent);
  const fresh = events.length || news() !== was.news ? news() : "";
  const spoken = [one(".warning").textContent, ...events, fresh].join(" ");
  if (spoken.trim()) announce(spoken);
  if (one("[data-rematch]") && !was.rematch) location.assign(one("[data-rematch]").href);
  live.tableChanged();
  show = new Show(was, () => afterShow(was.focused));
  show.start();
  if (was.focused !== null && show) refocus(was.focused);
  markBusy();
}

function afterShow(focused) {
  show = null;
  markBusy();
  const { activeElement } = document;
  if (focused !== null && activeElement.matches("body, #status, #hand")) refocus(focused);
  playForced();
}

function playForced() {
  const control = one("#stuck");
  if (control && switchedOn("auto_stuck") && !trouble) setTimeout(() => control.click(), paced(450));
}

function onAnswer(elt, xhr) {
  const wasRefresh = elt === stage;
  if (wasRefresh) refreshing = false;
  else asking = false;
  clearTimeout(retry);
  if (xhr.status === 404) return location.reload();
  if (xhr.status >= 200 && xhr.status < 400) {
    if (one(".warning").textContent === stage.dataset.offline) warn("");
    const always = queued;
    queued = false;
    if (always || live.behind) refresh(always);
  } else {
    onFailure(xhr, wasRefresh);
  }
  markBusy();
}

/** The move may or may not have been saved, so say what went wrong and ask for the truth. */
function onFailure(xhr, wasRefresh) {
  const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const explained = plain ? xhr.responseText : stage.dataset.failed;
  if (!wasRefresh) {
    cancelChoice();
    takeBack();
    trouble = xhr.status ? explained : "";
  }
  warn(xhr.status ? explained : stage.dataset.offline);
  retry = setTimeout(() => refresh(true), wasRefresh ? RETRY : 300);
}

const news = () => one("[data-news], .status")?.textContent ?? "";

function skip(event) {
  if (!show) return;
  // The key that reveals the next move must not also make it, unseen.
  if (["Enter", " "].includes(event.key) && "showing" in table().dataset) event.preventDefault();
  show.finish();
}

stage.addEventListener("htmx:configRequest", addSubmitter);
stage.addEventListener("htmx:beforeRequest", onRequest);
stage.addEventListener("htmx:beforeSwap", beforeSwap);
stage.addEventListener("htmx:afterSwap", afterSwap);
stage.addEventListener("click", skip, { capture: true });
addEventListener("keydown", skip, { capture: true });
addEventListener("resize", () => show?.finish());
addEventListener("offline", () => warn(stage.dataset.offline));

listenForChoices(() => asking, () => show?.finish());
listenForKeys();
listenToSheets(refresh);
live.start();
playForced();
