// Keeps a table in step with its match: by socket where one delivers, and by polling where not.

import { stage, table } from "./page.js";

const TICK = 1000;
const TICKS_BETWEEN_ASKS = 4;
// How late a socket's news may be before it counts as missed.
const GRACE = 1500;
// How much news a socket must deliver, after missing some, to be relied on again.
const PROBATION = 8;

const shownSeq = () => Number(table().dataset.seq);

export class Live {
  #socket = null;
  #heard = null;
  #doubts = 0;
  #unanswered = false;
  #failures = 0;
  #ticks = 0;
  #changedAt = Date.now();
  #timer;

  /** `refresh(always)` fetches the table: only if its seq has changed, unless `always`. */
  constructor(refresh) {
    this.refresh = refresh;
  }

  start() {
    const wake = () => {
      if (document.hidden) return;
      this.refresh("changesIn" in table().dataset);
      this.#connect();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("pagehide", () => this.#drop());
    setInterval(() => this.#tick(), TICK);
    this.#connect();
    this.tableChanged();
  }

  tableChanged() {
    this.#changedAt = Date.now();
    this.#expectNews(shownSeq());
    clearTimeout(this.#timer);
    const { changesIn } = table().dataset;
    if (changesIn) this.#timer = setTimeout(() => this.refresh(true), changesIn * 1000);
  }

  get behind() {
    return this.#heard > shownSeq();
  }

  #connect() {
    if (this.#socket || !stage.dataset.socket) return;
    const socket = new WebSocket(new URL(stage.dataset.socket, location.href.replace(/^http/, "ws")));
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => this.#reconnect();
    this.#socket = socket;
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = this.#heard = null;
    this.#unanswered = false;
  }

  #reconnect() {
    this.#drop();
    const wait = Math.min(1000 * 2 ** this.#failures++, 30_000);
    setTimeout(() => this.#connect(), wait * (0.5 + Math.random()));
  }

  #hear({ seq, asked }) {
    this.#unanswered = false;
    this.#failures = 0;
    if (asked && this.#heard !== null) {
      this.#expectNews(seq);
    } else {
      this.#heard = Math.max(this.#heard, seq);
      if (!asked) this.#doubts = Math.max(this.#doubts - 1, 0);
    }
    if (seq > shownSeq()) this.refresh();
  }

  /** An open socket may still be deaf: several processes without Redis, or Redis away. */
  #expectNews(seq) {
    setTimeout(() => {
      if (this.#heard !== null && this.#heard < seq) this.#doubts = PROBATION;
    }, GRACE);
  }

  #tick() {
    if (document.hidden || !("expecting" in table().dataset)) return;
    this.#ticks++;
    if (this.#heard === null || this.#doubts) {
      // Every second at first, easing to every five once the friend has been gone for a while.
      const every = Math.min(1 + Math.floor((Date.now() - this.#changedAt) / 30_000), 5);
      if (this.#ticks % every === 0) this.refresh();
    } else if (this.#ticks % TICKS_BETWEEN_ASKS === 0) {
      if (this.#unanswered) return this.#reconnect();
      this.#unanswered = true;
      this.#socket.send("seq");
    }
  }
}
