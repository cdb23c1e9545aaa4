// Plays out the difference between the last table and the new one.
//
// The page always holds the true position. A show only holds parts of it back for a moment, so
// skipping one, or reloading in the middle of one, cannot leave anything wrong on screen.

import { FLIGHT, animate, easeView, flyIn, paced, raisePoints } from "./motion.js";
import { all, one, table } from "./page.js";
import { clack } from "./sound.js";

const THINKING = 320;
const DRAWING = 230;
// Long enough that the second half of a double tap lands where the first did: on nothing.
const DOUBLE_TAP = 350;

const boxOf = (element) => element.getBoundingClientRect();
const laid = (name) => one(`[data-line] [data-tile="${name}"]`);
const held = (name) => one(`[data-hand] [data-tile="${name}"]`);

const boxesByName = (selector) =>
  new Map(all(selector).map((tile) => [tile.getAttribute("aria-label"), boxOf(tile)]));

function addBack() {
  return one(".backs").appendChild(one("#spare-back").content.firstElementChild.cloneNode(true));
}

/** Take a face-down tile from the other hand, and say where it stood. */
function removeBack() {
  const back = one(".backs").lastElementChild ?? addBack();
  const box = boxOf(back.firstElementChild);
  back.remove();
  return box;
}

function countBoneyard(change) {
  const boneyard = one(".boneyard b");
  boneyard.textContent = Number(boneyard.textContent) + change;
}

function setScore(side, score) {
  side.style.setProperty("--score", score);
  side.lastChild.textContent = score;
}

/** What a show needs to remember of the table that is about to be replaced. */
export function snapshot() {
  return {
    ...table().dataset,
    logged: all(".log li").length,
    line: boxesByName("[data-line] .tile"),
    hands: boxesByName(".hand .tile, .shown .tile"),
    slots: new Map(all(".hand > *").map((slot) => [slot.dataset.tile, boxOf(slot)])),
    backs: all(".backs > *"),
  };
}

export function newEntries(before) {
  return all(".log li").slice(before.round === table().dataset.round ? before.logged : 0);
}

export class Show {
  #timers = [];
  #animations = [];
  #undo = [];
  #time = 0;
  #over = false;

  constructor(before, onEnd) {
    this.before = before;
    this.onEnd = onEnd;
  }

  start() {
    const { before } = this;
    const now = table().dataset;
    const sameRound = before.round === now.round && before.slots.size + before.line.size > 0;
    const entries = newEntries(before);
    if (!one(".surface")) return this.finish();
    if (sameRound) this.#easeView();
    else before.hands.clear();
    if ("replay" in now) {
      const [step] = entries;
      if (sameRound && entries.length === 1 && step.dataset.kind === "play") this.#lay(step.dataset);
    } else if (entries.length || !sameRound) {
      if (sameRound) this.#closeHand();
      if (paced(1)) this.#playOut(entries, sameRound);
      else if (entries.length) clack();
      if (one(".result")) this.#holdResult();
    }
    const least = one(".result") && entries.length && !("replay" in now) ? DOUBLE_TAP : 0;
    this.#timers.push(setTimeout(() => this.finish(), Math.max(paced(this.#time), least)));
  }

  /** Skip to the end. */
  finish() {
    if (this.#over) return;
    this.#over = true;
    this.#timers.forEach(clearTimeout);
    this.#animations.forEach((animation) => animation.finish());
    this.#undo.forEach((undo) => undo());
    this.onEnd();
  }

  #playOut(entries, sameRound) {
    const shown = table();
    shown.toggleAttribute("data-showing", true);
    this.#undo.push(() => shown.removeAttribute("data-showing"));
    this.#conceal(".end, .actions, .count");
    this.#rewind(entries, sameRound);
    if (!sameRound) this.#deal();
    for (const { dataset: entry, textContent } of entries) {
      const mine = entry.by === shown.dataset.seat;
      if (!mine && this.#time) this.#time += THINKING;
      this.#cue(() => one("p.status")?.replaceChildren(textContent));
      if (entry.kind === "play") this.#lay(entry);
      else if (entry.kind === "draw") this.#draw(entry, mine);
      else this.#time += mine ? 200 : 500;
      this.#score(entry);
    }
    if (one(".result")) this.#time += 450;
  }

  /** Put the scores, the boneyard and the other hand back as they were before `entries`. */
  #rewind(entries, sameRound) {
    for (const part of all(".side b, .boneyard b, .backs, p.status")) {
      const contents = [...part.cloneNode(true).childNodes];
      this.#undo.push(() => part.replaceChildren(...contents));
    }
    for (const side of all(".side")) {
      const style = side.getAttribute("style");
      this.#undo.push(() => side.setAttribute("style", style));
      setScore(side, this.before.scores.split(" ")[side.dataset.side]);
    }
    const draws = entries.filter(({ dataset }) => dataset.kind === "draw");
    countBoneyard(draws.reduce((sum, { dataset }) => sum + Number(dataset.size), 0));
    if (sameRound) one(".backs").replaceChildren(...this.before.backs);
    else if (entries.length) addBack();
    one("p.status")?.replaceChildren();
  }

  #holdResult() {
    const parts = ".result, .shown, #review";
    this.#conceal(parts);
    const appear = (part) => animate(part, [{ opacity: 0, scale: 0.94, offset: 0 }], 220);
    this.#undo.push(() => all(parts).forEach(appear));
  }

  #easeView() {
    const [name, from] = [...this.before.line].find(([name]) => laid(name)) ?? [];
    if (name) this.#animations.push(easeView(one(".line"), laid(name), from));
  }

  /** The hand keeps its old places for a moment. A skip leaves this be: a finger may be on it. */
  #closeHand() {
    for (const slot of all(".hand > *")) {
      const [from, to] = [this.before.slots.get(slot.dataset.tile), boxOf(slot)];
      if (!from || from.width !== to.width) continue;
      const translate = `${from.left - to.left}px ${from.top - to.top}px`;
      slot.style.translate = translate;
      const played = this.before.slots.size > all(".hand > *").length;
      setTimeout(() => {
        slot.style.translate = "";
        animate(slot, [{ translate, offset: 0 }], 160);
      }, played ? DOUBLE_TAP : 0);
    }
  }

  #deal() {
    const from = boxOf(one(".boneyard b"));
    for (const slot of all(".hand > *")) {
      this.#arrive(slot, () => flyIn(slot.firstElementChild, from));
      this.#time += 45;
    }
    this.#time += FLIGHT;
  }

  #lay(entry) {
    const tile = laid(entry.tiles);
    // In a hand the high half is on top; in the line, the half that was matched.
    const turned = tile.querySelector("[y]").href.baseVal === `#p${entry.tiles[2]}` ? 0 : 180;
    this.#arrive(tile, () => flyIn(tile, this.before.hands.get(entry.tiles) ?? removeBack(), turned));
    this.#time += FLIGHT;
    this.#cue(() => {
      clack();
      if (Number(entry.points)) raisePoints(entry.points, tile);
    });
    this.#time += 20;
  }

  #score({ by, points }) {
    const side = one(`[data-side="${by}"]`);
    this.#cue(() => setScore(side, Number(side.lastChild.textContent) + Number(points)));
  }

  #draw(entry, mine) {
    const names = entry.tiles.split(" ");
    for (let i = 0; i < entry.size; i++) {
      const fly = (slot) => {
        countBoneyard(-1);
        clack(0.3);
        return flyIn(slot.firstElementChild, boxOf(one(".boneyard b")));
      };
      const slot = mine ? held(names[i]) : null;
      if (slot) this.#arrive(slot, () => fly(slot));
      else if (!mine) this.#cue(() => this.#animations.push(fly(addBack())));
      this.#time += DRAWING;
    }
  }

  /** Keep `element` out of sight until its turn, then bring it in with `entrance`. */
  #arrive(element, entrance) {
    this.#hide(element);
    this.#cue(() => {
      element.style.visibility = "";
      this.#animations.push(entrance());
    });
  }

  #conceal(selector) {
    all(selector).forEach((element) => this.#hide(element));
  }

  #hide(element) {
    element.style.visibility = "hidden";
    this.#undo.push(() => (element.style.visibility = ""));
  }

  #cue(action) {
    if (this.#time) this.#timers.push(setTimeout(action, paced(this.#time)));
    else action();
  }
}
