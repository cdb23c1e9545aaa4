// Says when a friend is waiting at another table. Only someone who has such a table loads this.

const EVERY = 4000;

const notices = document.getElementById("notices");
const gist = (parent) => `${parent.querySelector("a")?.pathname} ${parent.textContent.trim()}`;
let last = gist(notices);

async function ask() {
  if (document.hidden) return;
  const answer = await fetch(notices.dataset.url, { signal: AbortSignal.timeout(EVERY) });
  if (!answer.ok) return;
  const { body } = new DOMParser().parseFromString(await answer.text(), "text/html");
  // The same word again must not be read out again, or come back once it has been put away.
  if (gist(body) === last) return;
  last = gist(body);
  notices.replaceChildren(...body.children);
}

// The page beneath says so if the connection is lost.
const askQuietly = () => ask().catch(() => {});
setInterval(askQuietly, EVERY);
document.addEventListener("visibilitychange", askQuietly);
notices.addEventListener("click", ({ target }) => target.matches("button") && notices.replaceChildren());
