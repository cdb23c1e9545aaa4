// Plays out the steps that the server sent with a table.
//
// The page always holds the true position. A show only holds parts of it back for a moment, so
// skipping one, or reloading in the middle of one, cannot leave anything wrong on screen.

import { seatOf, showBacks, showBoneyard, showFrame, showScores } from "./frame.js";
import { MOMENT } from "./guard.js";
import { easeHand } from "./hand.js";
import { FLIGHT, animate, boxOf, easeView, flyIn, paced, raisePoints } from "./motion.js";
import { all, one, stage, table, write } from "./page.js";
import { chime, clack, knock, slide } from "./sound.js";

const THINKING = 320;
const DRAWING = 230;

const laid = (name) => one(`[data-line] [data-tile="${name}"]`);
const held = (name) => one(`[data-hand] [data-tile="${name}"]`);
const ceremony = () => import(stage.dataset.ceremony).catch(() => null);

const isMoment = ({ kind, points }) => points || kind !== "play";

const boxesByName = (selector) =>
  new Map(all(selector).map((tile) => [tile.dataset.tile ?? tile.getAttribute("aria-label"), boxOf(tile)]));

/** Where things lie now, so that they can ease from there once the table has changed. */
export const places = () => ({
  line: boxesByName("[data-line] .tile"),
  slots: boxesByName(".hand > *"),
  hands: boxesByName(".hand .tile, .shown .tile"),
});

function easeLine(boxes) {
  const [name, from] = [...boxes].find(([name]) => laid(name)) ?? [];
  if (name) easeView(one(".line"), laid(name), from);
}

export class Show {
  #timer;
  #flights = [];
  #undo = [];
  #over = false;

  /** `before` is the last table's `places()`, with its `phase`. `stepsSeen` leaves nothing to show. */
  constructor(before, onEnd) {
    this.before = before;
    this.onEnd = onEnd;
    this.script = JSON.parse(one("#steps").textContent);
    this.replay = "replay" in table().dataset;
    this.eventful = !this.replay && !before.stepsSeen && (this.script.dealt || this.script.steps.length > 0);
    this.ending = one(".result") !== null && !this.replay && (before.phase !== table().dataset.phase || this.script.steps.length > 0);
  }

  async start() {
    const { script, before } = this;
    if (!this.eventful) {
      if (this.replay && this.#stepsForward()) this.#land(script.steps[0].tiles[0]);
      else easeLine(before.line);
      return this.finish();
    }
    if (!paced(1)) {
      if (script.steps.some(({ kind }) => kind === "play")) clack();
      return this.finish();
    }
    const shown = table();
    // Before anything is measured: a layout of the final state would set off its transitions.
    shown.dataset.showing = "moves";
    this.#undo.push(() => delete shown.dataset.showing);
    await this.#playOut();
    this.finish();
  }

  /** Skip to the end. */
  finish() {
    if (this.#over) return;
    this.#over = true;
    clearTimeout(this.#timer);
    this.#flights.forEach((flight) => flight.finish());
    if (this.#undo.length) this.#rearrange(() => this.#undo.reverse().forEach((undo) => undo()));
    if (this.ending) ceremony().then((loaded) => loaded?.presentResult());
    this.onEnd();
  }

  /** Never resolves once the show is over, which is how a skip stops it. */
  wait(milliseconds) {
    return new Promise((resolve) => {
      if (!this.#over) this.#timer = setTimeout(resolve, paced(milliseconds));
    });
  }

  /** Have a skip finish this animation. */
  follow(flight) {
    this.#flights.push(flight);
  }

  onFinish(undo) {
    this.#undo.push(undo);
  }

  #stepsForward() {
    const [step] = this.script.steps;
    if (step?.kind !== "play" || !this.before.hands.has(step.tiles[0])) return false;
    easeLine(this.before.line);
    return true;
  }

  async #playOut() {
    const { script, before } = this;
    // Needed only for a big moment, so a first visit does without it.
    const flourish = this.ending || script.steps.some(isMoment);
    const loading = flourish || (script.dealt && before.slots.size + before.line.size) ? ceremony() : null;
    this.#rewind();
    if (script.dealt) {
      before.hands.clear();
      await this.#deal(loading);
    } else {
      // A skip leaves the hand's wait alone, since a finger may be on it.
      easeHand(before.slots, before.slots.size > all(".hand > *").length ? MOMENT : 0);
      easeLine(before.line);
    }
    let frame = script.start;
    const logged = all("#log li").slice(-script.steps.length || Infinity);
    logged.forEach((line) => this.#hide(line));
    for (const step of script.steps) {
      if (seatOf(step.seat) && (script.dealt || frame !== script.start)) await this.wait(THINKING);
      if (step.kind === "draw") await this.#draw(step, frame);
      write(one(".commentary"), step.said);
      logged.shift()?.classList.remove("to-come");
      seatOf(step.seat)?.querySelector(".lacks")?.classList.remove("to-come");
      if (step.kind === "play") await this.#play(step);
      showFrame(step.frame);
      frame = step.frame;
      if (step.kind === "pass") knock();
      if (isMoment(step)) loading.then((loaded) => loaded?.react(step));
      if (step.banner) await (await this.#soon(loading))?.callOut(this, step.banner);
      await this.wait(step.kind === "pass" ? 320 : step.points ? 220 : 20);
    }
    if (!this.ending) return;
    await this.wait(200);
    const loaded = await this.#soon(loading);
    if (one("[data-banner]")) await loaded?.callOut(this, one("[data-banner]").textContent);
    if (!loaded || !one(".pips")) return;
    this.#rearrange(() => (table().dataset.showing = "count"));
    await loaded.countPips(this);
  }

  /** A slow link must not hold up the game for the sake of a flourish. */
  async #soon(loading) {
    const loaded = await Promise.race([loading, new Promise((resolve) => setTimeout(resolve, 300))]);
    await this.wait(0);
    return loaded;
  }

  /** Put the table back as it was before the steps. */
  #rewind() {
    const { start, steps, spinner = {} } = this.script;
    const scores = table().dataset.scores.split(" ");
    const last = steps.at(-1)?.frame ?? start;
    this.#undo.push(() => {
      showFrame(one(".result") ? { ...last, turn: null, passed: [] } : last);
      showScores(scores);
    });
    showFrame(start);
    this.#restyle(one(".line"), start.view);
    this.spin = Object.entries(spinner).map(([name, style]) => this.#restyle(laid(name), style));
    for (const { seat, kind, tiles } of steps) {
      const lacks = seatOf(seat)?.querySelector(".lacks");
      if (lacks && kind !== "play") this.#hide(lacks);
      if (kind === "play") this.#hide(laid(tiles[0]));
      else if (kind === "draw") tiles.map(held).filter(Boolean).forEach((slot) => this.#hide(slot));
    }
  }

  /** Returns what puts the true style back. */
  #restyle(element, style) {
    const truth = element.style.cssText;
    const restore = () => (element.style.cssText = truth);
    element.style.cssText = style;
    this.#undo.push(restore);
    return restore;
  }

  #hide(element) {
    element.classList.add("to-come");
    this.#undo.push(() => element.classList.remove("to-come"));
  }

  /** Make a change that moves things, and ease them to their new places. */
  #rearrange(change) {
    const { line, slots } = places();
    change();
    easeLine(line);
    if (one(".result")) easeHand(slots, 0);
  }

  async #deal(loading) {
    const hands = [all(".hand > :not(.to-come)"), ...all(".seat .backs").map((backs) => [...backs.children])].filter((hand) => hand.length);
    hands.flat().forEach((tile) => this.#hide(tile));
    const { left, top, width, height } = boxOf(one(".cloth"));
    const middle = new DOMRect(left + width / 2 - 12, top + height / 2 - 24, 24, 48);
    if (loading) await (await this.#soon(loading))?.shuffle(this);
    for (const index of hands[0].keys()) {
      for (const tile of hands.map((hand) => hand[index]).filter(Boolean)) {
        tile.classList.remove("to-come");
        this.follow(flyIn(tile.firstElementChild, middle));
      }
      slide();
      await this.wait(55);
    }
    await this.wait(FLIGHT);
  }

  async #play({ seat, tiles: [name], points, frame }) {
    const holder = seatOf(seat);
    const from = holder ? boxOf(showBacks(holder, frame.hands[seat] + 1).firstChild) : null;
    if (holder) showBacks(holder, frame.hands[seat]);
    const { line } = places();
    one(".line").style.cssText = frame.view;
    if (laid(name).querySelector("[href='#spinner']")) this.#glide(line);
    else easeLine(line);
    this.#land(name, from);
    await this.wait(FLIGHT);
    // On a slow device the flight may lag behind its timer.
    laid(name).getAnimations().forEach((flight) => flight.finish());
    clack();
    if (points) {
      raisePoints(points, laid(name));
      chime();
    }
  }

  /** Lay the line out again round the spinner. */
  #glide(boxes) {
    const tiles = all("[data-line] .tile:not(.to-come)");
    const angles = tiles.map((tile) => parseFloat(getComputedStyle(tile).rotate) || 0);
    one(".line").getAnimations().forEach((easing) => easing.cancel());
    this.spin.forEach((restore) => restore());
    tiles.forEach((tile, index) => this.follow(flyIn(tile, boxes.get(tile.dataset.tile), angles[index])));
  }

  #land(name, from) {
    const tile = laid(name);
    tile.classList.remove("to-come");
    // In a hand the high half is on top; in the line, the half that was matched.
    const turned = tile.querySelector("[y]").href.baseVal === `#p${name[2]}` ? 0 : 180;
    this.follow(flyIn(tile, from ?? this.before.hands.get(name) ?? boxOf(one(".hand")), turned));
  }

  async #draw({ seat, tiles }, { hands, boneyard }) {
    for (const [index, name] of tiles.entries()) {
      const from = boxOf(one(".boneyard .backs > :last-child .tile"));
      const slot = seatOf(seat) ? showBacks(seatOf(seat), hands[seat] + index + 1) : held(name);
      showBoneyard(boneyard - index - 1);
      slide();
      // In another tab, the player may have played it already.
      slot?.classList.remove("to-come");
      if (slot) this.follow(flyIn(slot.firstElementChild, from));
      await this.wait(DRAWING);
    }
  }
}
