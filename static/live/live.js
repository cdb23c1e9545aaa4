// Keeps a page in step with its match, over a socket. Pages with friends add watch.js to this.

export class Live extends EventTarget {
  #path;
  #socket = null;
  #failures = 0;
  #latest = 0;

  /** `refresh()` fetches the page's table, unless its seq is still `shownSeq()`. */
  constructor(path, shownSeq, refresh) {
    super();
    this.#path = path;
    Object.assign(this, { shownSeq, refresh });
  }

  start() {
    const wake = () => {
      if (document.hidden) return;
      this.refresh();
      this.#connect();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("pagehide", () => this.#drop());
    this.#connect();
  }

  get behind() {
    return this.#latest > this.shownSeq();
  }

  /** Take in what the server says, by whatever way it came. */
  learn(news) {
    this.#latest = Math.max(this.#latest, news.seq ?? 0);
    this.dispatchEvent(new CustomEvent("news", { detail: news }));
    if (this.behind) this.refresh();
  }

  ask() {
    this.#socket.send("seq");
  }

  reconnect() {
    this.#drop();
    const wait = Math.min(1000 * 2 ** this.#failures++, 30_000);
    setTimeout(() => this.#connect(), wait * (0.5 + Math.random()));
  }

  #connect() {
    if (this.#socket || !this.#path) return;
    this.#socket = new WebSocket(new URL(this.#path, location.href.replace(/^http/, "ws")));
    this.#socket.onclose = () => this.reconnect();
    this.#socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.learn({ ...JSON.parse(data), bySocket: true });
    };
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    this.dispatchEvent(new Event("drop"));
  }
}
