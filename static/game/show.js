// Plays out the difference between the last table and the new one.
//
// The page always holds the true position. A show only holds parts of it back for a moment, so
// skipping one, or reloading in the middle of one, cannot leave anything wrong on screen.

import { easeHand } from "./hand.js";
import { FLIGHT, animate, boxOf, easeView, flyIn, paced, raisePoints } from "./motion.js";
import { all, one, table } from "./page.js";
import { clack } from "./sound.js";
import { addBack, countBoneyard, removeBack, rewind, score } from "./tally.js";

const THINKING = 320;
const DRAWING = 230;
// Long enough that the second half of a double tap lands where the first did: on nothing.
const DOUBLE_TAP = 350;

const laid = (name) => one(`[data-line] [data-tile="${name}"]`);
const held = (name) => one(`[data-hand] [data-tile="${name}"]`);

const boxesByName = (selector) =>
  new Map(all(selector).map((tile) => [tile.dataset.tile ?? tile.getAttribute("aria-label"), boxOf(tile)]));

/** Where things lie now, so that they can ease from there once the layout has changed. */
const places = () => ({ line: boxesByName("[data-line] .tile"), slots: boxesByName(".hand > *") });

/** What a show needs to remember of the table that is about to be replaced. */
export function snapshot() {
  return {
    ...table().dataset,
    ...places(),
    logged: all(".log li").length,
    hands: boxesByName(".hand .tile, .shown .tile"),
    backs: all(".backs > *"),
    count: one(".sum")?.textContent,
  };
}

export function newEntries(before) {
  return all(".log li").slice(before.round === table().dataset.round ? before.logged : 0);
}

function easeLine(boxes) {
  const [name, from] = [...boxes].find(([name]) => laid(name)) ?? [];
  if (name) easeView(one(".line"), laid(name), from);
}

export class Show {
  #timers = [];
  #flights = [];
  #undo = [];
  #time = 0;
  #over = false;

  constructor(before, onEnd) {
    this.before = before;
    this.onEnd = onEnd;
    this.entries = newEntries(before);
    this.plays = this.entries.filter(({ dataset }) => dataset.kind === "play");
    this.handShrank = before.slots.size > all(".hand > *").length;
    this.dealt = before.round !== table().dataset.round || before.slots.size + before.line.size === 0;
  }

  start() {
    let least = 0;
    if ("replay" in table().dataset) {
      this.#step();
    } else if (one(".surface") && (this.dealt || this.entries.length)) {
      least = this.dealt || this.handShrank || one(".result") ? DOUBLE_TAP : 0;
      this.#playOut();
    } else {
      easeLine(this.before.line);
    }
    this.#timers.push(setTimeout(() => this.finish(), Math.max(paced(this.#time), least)));
  }

  /** Skip to the end. */
  finish() {
    if (this.#over) return;
    this.#over = true;
    this.#timers.forEach(clearTimeout);
    this.#flights.forEach((flight) => flight.finish());
    if (this.#undo.length) {
      const { line, slots } = places();
      this.#undo.forEach((undo) => undo());
      easeLine(line);
      if (one(".result") && !("replay" in table().dataset)) {
        easeHand(slots, 0);
        all(".result, .shown").forEach((part) => animate(part, [{ opacity: 0, scale: 0.94, offset: 0 }], 220));
      }
    }
    this.onEnd();
  }

  #step() {
    if (this.dealt) return;
    easeLine(this.before.line);
    if (this.entries.length === 1 && this.plays.length) this.#lay(this.plays[0]);
  }

  #playOut() {
    const { before, entries } = this;
    const shown = table();
    // Before anything is measured: a layout of the final state would set off its transitions.
    shown.dataset.showing = this.dealt ? "deal" : "moves";
    this.#undo.push(() => delete shown.dataset.showing);
    const moving = paced(1) > 0;
    if (moving) {
      this.#undo.push(rewind(before, entries, this.dealt));
      if (this.plays.length) this.#keepEarlierView();
    }
    if (this.dealt) {
      before.hands.clear();
      if (moving) this.#deal();
    } else {
      // A skip leaves the hand's wait alone, since a finger may be on it.
      easeHand(before.slots, this.handShrank ? DOUBLE_TAP : 0);
      easeLine(before.line);
    }
    if (!moving) {
      if (!this.dealt && !one(".result")) delete shown.dataset.showing;
      if (this.plays.length) clack();
      return;
    }
    for (const entry of entries) this.#tell(entry);
    if (one(".result")) this.#time += 450;
  }

  #tell(entry) {
    const { by, kind } = entry.dataset;
    const mine = by === table().dataset.seat;
    const commentary = one(".commentary");
    const words = entry === this.entries.at(-1) ? commentary.dataset.last : entry.textContent;
    if (!mine && this.#time) this.#time += THINKING;
    if (kind === "draw") this.#draw(entry.dataset, mine);
    this.#cue(() => (commentary.textContent = words));
    if (kind === "play") this.#lay(entry);
    else if (kind === "pass") this.#time += mine ? 200 : 500;
    this.#cue(() => score(entry.dataset, this.plays.at(-1) === entry, this.plays.at(-2) === entry));
  }

  /** Until the last tile is played, the view leaves no room for it. */
  #keepEarlierView() {
    const line = one(".line");
    const style = line.getAttribute("style");
    line.setAttribute("style", line.dataset.earlier);
    this.showLastTile = () => line.setAttribute("style", style);
    this.#undo.push(this.showLastTile);
  }

  #deal() {
    const { left, top, width, height } = boxOf(one(".cloth"));
    const middle = new DOMRect(left + width / 2 - 8, top + height / 2 - 16, 16, 32);
    const backs = all(".backs > *");
    all(".hand > *").forEach((slot, index) => {
      this.#arrive(slot, () => flyIn(slot, middle));
      if (backs[index]) this.#arrive(backs[index], () => flyIn(backs[index].firstChild, middle));
      this.#time += 45;
    });
    this.#time += FLIGHT;
    this.#cue(() => (table().dataset.showing = "moves"));
  }

  #lay(entry) {
    const { tiles: name, points } = entry.dataset;
    const tile = laid(name);
    // In a hand the high half is on top; in the line, the half that was matched.
    const turned = tile.querySelector("[y]").href.baseVal === `#p${name[2]}` ? 0 : 180;
    this.#arrive(tile, () => {
      if (entry === this.plays.at(-1) && this.showLastTile) {
        const { line } = places();
        this.showLastTile();
        easeLine(line);
      }
      return flyIn(tile, this.before.hands.get(name) ?? removeBack(), turned);
    });
    this.#time += FLIGHT;
    this.#cue(() => {
      // On a slow device the flight may lag behind its timer.
      tile.getAnimations().forEach((flight) => flight.finish());
      clack();
      if (Number(points)) raisePoints(points, tile);
    });
    // Time to read the sum that scored.
    this.#time += Number(points) ? 200 : 20;
  }

  #draw({ tiles, size }, mine) {
    const names = tiles.split(" ");
    const fly = (element) => {
      countBoneyard(-1);
      clack(0.3);
      const { right, bottom } = boxOf(one(".boneyard"));
      return flyIn(element, new DOMRect(right - 26, bottom, 16, 32));
    };
    for (let i = 0; i < size; i++) {
      const slot = mine ? held(names[i]) : null;
      if (slot) this.#arrive(slot, () => fly(slot));
      else if (!mine) this.#cue(() => this.#flights.push(fly(addBack().firstChild)));
      this.#time += DRAWING;
    }
  }

  /** Keep `element` out of sight until its turn, then bring it in with `entrance`. */
  #arrive(element, entrance) {
    const reveal = () => (element.style.visibility = "");
    element.style.visibility = "hidden";
    this.#undo.push(reveal);
    this.#cue(() => {
      reveal();
      this.#flights.push(entrance());
    });
  }

  #cue(action) {
    if (this.#time) this.#timers.push(setTimeout(action, paced(this.#time)));
    else action();
  }
}
