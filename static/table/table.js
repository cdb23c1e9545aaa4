// The table's conductor: one request at a time, then the show, then the player's turn again.

import { Live } from "../live/live.js";
import { MOMENT } from "./guard.js";
import { listenForKeys, refocus } from "./keyboard.js";
import { paced } from "./motion.js";
import { all, announce, one, stage, switchedOn, table, warn } from "./page.js";
import { closeSheet, listenToSheets } from "./sheets.js";
import { places, Show } from "./show.js";
import { cancelChoice, listenForChoices, sendOff, takeBack } from "./tapping.js";

const SLOW = 900;
const FIRST_RETRY = 300;
const RETRY = 2000;

const state = {
  /**
   * The modes follow one another in this order. In all but the first, the table is `aria-busy`.
   *
   *   ready     the player may act
   *   asking    the player has acted, and the server has yet to answer
   *   showing   `show` is playing out what happened, and any input skips it
   *   settling  the controls are too new to have been seen
   */
  mode: "ready",
  modeTimer: null,
  show: null,
  /** What the last table was like, while the next takes its place. */
  outgoing: null,
  /** Why the server failed the player's last request. */
  trouble: "",
  /** Fetching the table goes on beside any mode. `redraw` asks for it even if its seq is the same. */
  refresh: { underWay: false, redraw: false, retryTimer: null },
  /** Another page is on its way, and each new answer from the server would start it afresh. */
  leaving: false,
};

export const live = new Live(stage.dataset.socket, () => Number(table().dataset.seq), refresh);
// This browser's other tabs at the same match, which need no socket to keep in step.
const tabs = stage.dataset.match && new BroadcastChannel(stage.dataset.match);

const isReplay = () => "replay" in table().dataset;
const news = () => one("[data-news], .status")?.textContent ?? "";
const onOffer = () =>
  [table().dataset.seq, ...all(".status-bar [id]").map(({ id }) => id)].join(" ");

function enter(mode, show = null) {
  clearTimeout(state.modeTimer);
  Object.assign(state, { mode, show });
  table().setAttribute("aria-busy", mode !== "ready");
  if (mode === "asking") state.modeTimer = setTimeout(saySlow, SLOW);
  if (mode === "settling") state.modeTimer = setTimeout(() => enter("ready"), MOMENT);
}

/** Controls have been uncovered or lit. A request or a show will settle when it ends. */
function settle() {
  if (state.mode === "ready" || state.mode === "settling") enter("settling");
}

// Requests

/** Fetch the table if its seq has changed, or `always`. */
function refresh(always = false) {
  if (!stage.dataset.url || state.leaving) return;
  state.refresh.redraw ||= always;
  if (state.mode === "asking" || state.refresh.underWay) return;
  const values = { seq: table().dataset.seq, ...(state.refresh.redraw && { again: "" }) };
  state.refresh.redraw = false;
  const request = { source: stage, target: table(), swap: "outerHTML", values };
  htmx.ajax("GET", stage.dataset.url, request).catch(() => {});
}

/** htmx reads neither the value nor the `formaction` of a button outside its form. */
function addSubmitter({ detail }) {
  const button = detail.triggeringEvent?.submitter;
  if (button?.name) detail.parameters[button.name] = button.value;
  detail.path = button?.getAttribute("formaction") ?? detail.path;
}

function onRequest({ detail: { elt, xhr, requestConfig } }) {
  if (elt === stage) {
    state.refresh.underWay = true;
    xhr.addEventListener("loadend", () => afterRefresh(xhr));
  } else {
    state.trouble = "";
    state.show?.finish();
    enter("asking");
    closeSheet(requestConfig.triggeringEvent?.submitter?.closest(".sheet"));
    sendOff(requestConfig.parameters.move ?? "");
    xhr.addEventListener("loadend", () => afterAsking(xhr));
  }
}

function saySlow() {
  one(".commentary").replaceChildren(stage.dataset.slow);
  warn(stage.dataset.slow);
}

const succeeded = ({ status }) => status >= 200 && status < 400;

function afterRefresh(xhr) {
  state.refresh.underWay = false;
  afterAnswer(xhr, RETRY);
}

function afterAsking(xhr) {
  if (state.mode === "asking") enter("settling");
  if (!succeeded(xhr)) {
    cancelChoice();
    takeBack();
    state.trouble = xhr.status ? explain(xhr) : "";
  }
  afterAnswer(xhr, FIRST_RETRY);
}

function afterAnswer(xhr, retryAfter) {
  clearTimeout(state.refresh.retryTimer);
  state.leaving ||= xhr.status === 404 || xhr.getResponseHeader("HX-Redirect") !== null;
  if (xhr.status === 404) return location.reload();
  if (succeeded(xhr)) return carryOn();
  // A move may or may not have been saved, so say what went wrong and ask for the truth.
  warn(explain(xhr));
  state.refresh.redraw = true;
  state.refresh.retryTimer = stage.dataset.url
    ? setTimeout(refresh, retryAfter)
    : setTimeout(awaitServer, RETRY);
}

function explain(xhr) {
  if (!xhr.status) return stage.dataset.offline;
  const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  return plain ? xhr.responseText : stage.dataset.failed;
}

function carryOn() {
  if ([stage.dataset.offline, stage.dataset.slow].includes(one(".warning").textContent)) warn("");
  if (state.refresh.redraw || live.behind) refresh();
}

/** A puzzle or a replay has no newer table to fetch, and only needs the server to be there. */
function awaitServer() {
  clearTimeout(state.refresh.retryTimer);
  fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).then(carryOn, () => {
    state.refresh.retryTimer = setTimeout(awaitServer, RETRY);
  });
}

// One table after another

function snapshot() {
  const { activeElement } = document;
  return {
    ...places(),
    seq: table().dataset.seq,
    phase: table().dataset.phase,
    focused: table().contains(activeElement) ? activeElement.id : null,
    news: news(),
    rematch: one("[data-rematch]"),
    /** The controls that the player has had time to see. */
    seenOffer: state.mode === "ready" ? onOffer() : null,
  };
}

function beforeSwap({ detail }) {
  // The steps of a refresh that crossed with a move start from a table that has since gone.
  const { elt, parameters } = detail.requestConfig;
  if (elt === stage && (state.mode === "asking" || parameters.seq !== table().dataset.seq)) {
    detail.shouldSwap = false;
    state.refresh.redraw ||= parameters.again !== undefined;
  }
  if (!detail.shouldSwap) return;
  state.show?.finish();
  state.outgoing = snapshot();
}

function afterSwap() {
  const before = state.outgoing;
  if (!before) return;
  state.outgoing = null;
  const { title, seq, address } = table().dataset;
  document.title = document.title.replace(/.*(?= · )/, () => title);
  if (address) history.replaceState(null, "", address);
  if (before.seq === seq && state.trouble) one(".warning").replaceChildren(state.trouble);
  if (one("[data-rematch]") && !before.rematch) location.assign(one("[data-rematch]").href);
  if (tabs) tabs.postMessage(Number(seq));
  present(before);
}

function present(before) {
  const show = new Show(before, () => afterShow(before));
  const events = isReplay() ? [] : show.script.steps.map(({ heard }) => heard);
  const fresh = events.length || news() !== before.news ? news() : "";
  const spoken = [one(".warning").textContent, ...events, fresh].join(" ");
  if (spoken.trim()) announce(spoken);
  enter("showing", show);
  show.start();
  if (before.focused !== null && show.eventful) refocus(before.focused);
}

function afterShow({ focused, seenOffer }) {
  // A replay's controls always mean the same, and are there to be pressed fast.
  enter(isReplay() || seenOffer === onOffer() ? "ready" : "settling");
  if (focused !== null && document.activeElement.matches("body, #status, #hand")) refocus(focused);
  playForced();
}

function playForced() {
  const control = one("#stuck");
  if (!control || !switchedOn("auto_stuck") || state.trouble) return;
  setTimeout(() => control.click(), paced(450));
}

function skip(event) {
  if (!event.repeat) state.show?.finish();
}

/**
 * Until now the table was plain forms, which table.css holds back for a short while. On a slow
 * link that while is over and the player may be about to act, so nothing is held back again.
 */
function takeOver() {
  const seen = all(".surface, .hand").every((part) => part.getAnimations().length === 0);
  document.documentElement.dataset.scripted = "";
  present({
    ...snapshot(),
    line: new Map(),
    slots: new Map(),
    hands: new Map(),
    seenOffer: seen ? onOffer() : null,
    stepsSeen: seen,
  });
}

stage.addEventListener("htmx:configRequest", addSubmitter);
stage.addEventListener("htmx:beforeRequest", onRequest);
stage.addEventListener("htmx:beforeSwap", beforeSwap);
stage.addEventListener("htmx:afterSwap", afterSwap);
addEventListener("click", skip, { capture: true });
addEventListener("keydown", skip, { capture: true });
addEventListener("resize", skip);
for (const type of ["pointerdown", "keydown", "click", "htmx:beforeRequest"]) {
  addEventListener(type, () => (document.getElementById("later").disabled = false), {
    capture: true,
  });
}
addEventListener("pageshow", () => (state.leaving = false));
addEventListener("offline", () => warn(stage.dataset.offline));
if (!stage.dataset.url) addEventListener("online", awaitServer);

takeOver();
listenForChoices(settle);
listenForKeys();
listenToSheets(refresh, settle);
live.start();
if (tabs) tabs.onmessage = ({ data }) => live.learn({ seq: data });
