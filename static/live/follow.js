// Keeps a part of a page in step with its `data-url`, for as long as `wanted()`.

const PATIENCE = 5000;

const gist = (parent) =>
  [...parent.querySelectorAll("a")].map(({ pathname }) => pathname) + parent.textContent.trim();

/** The part sends `change` when it has been replaced. */
export function follow(part, every, wanted) {
  let last = gist(part);
  let asking = false;

  async function ask() {
    const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(PATIENCE) };
    const answer = await fetch(part.dataset.url, options);
    if (!answer.ok) return;
    const { body } = new DOMParser().parseFromString(await answer.text(), "text/html");
    // The same words must not be read out again, or come back once they have been put away.
    if (gist(body) === last) return;
    last = gist(body);
    const focused = part.contains(document.activeElement) && document.activeElement.id;
    part.replaceChildren(...body.childNodes);
    document.getElementById(focused)?.focus();
    part.dispatchEvent(new Event("change"));
  }

  async function askQuietly() {
    if (asking || !wanted()) return;
    asking = true;
    // The next time may go better.
    await ask().catch(() => {});
    asking = false;
  }

  setInterval(askQuietly, every);
  document.addEventListener("visibilitychange", askQuietly);
}
