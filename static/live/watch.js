// Where friends may act at any moment: checks that the socket delivers, and polls while it does not.

const TICK = 1000;
const TICKS_BETWEEN_ASKS = 4;
// How late a socket's news may be before it counts as missed.
const GRACE = 1500;
// How much news a socket must deliver, after missing some, to be relied on again.
const PROBATION = 8;

/** While `urgent()`, somebody's time may be running, so it never eases, even out of view. */
export function keepWatch(live, poll, { urgent }) {
  let heard = null; // the highest seq that the open socket has told of
  let doubts = 0;
  let unanswered = false;
  let ticks = 0;
  let shown = live.shownSeq();
  let livelyAt = Date.now();

  /** An open socket may still be deaf: several processes without Redis, or Redis away. */
  function expectNews(seq) {
    setTimeout(() => {
      if (heard !== null && heard < seq) doubts = PROBATION;
    }, GRACE);
  }

  function onNews({ detail: { seq, asked, said, bySocket } }) {
    if (said) livelyAt = Date.now();
    if (!bySocket || seq === undefined) return;
    unanswered = false;
    if (asked && heard !== null) return expectNews(seq);
    heard = Math.max(heard, seq);
    if (!asked) doubts = Math.max(doubts - 1, 0);
  }

  function tick() {
    if (urgent()) livelyAt = Date.now();
    else if (document.hidden) return;
    if (shown !== live.shownSeq()) {
      shown = live.shownSeq();
      livelyAt = Date.now();
      expectNews(shown);
    }
    ticks++;
    if (heard === null || doubts) {
      // Every second at first, easing to every five once nothing has happened for a while.
      const every = Math.min(1 + Math.floor((Date.now() - livelyAt) / 30_000), 5);
      if (ticks % every === 0) poll();
    } else if (ticks % TICKS_BETWEEN_ASKS === 0) {
      if (unanswered) return live.reconnect();
      unanswered = true;
      live.ask();
    }
  }

  live.addEventListener("news", onNews);
  live.addEventListener("drop", () => {
    heard = null;
    unanswered = false;
  });
  setInterval(tick, TICK);
}
