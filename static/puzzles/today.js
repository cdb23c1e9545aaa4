// Tells the server the player's time zone, and reloads a page whose `data-today` is another date.

const YEAR = 365 * 24 * 60 * 60;
const minutes = -new Date().getTimezoneOffset();
const cookie = `utc-offset=${minutes}`;
const remembered = () => document.cookie.split("; ").includes(cookie);

if (!remembered()) {
  document.cookie = `${cookie}; max-age=${YEAR}; path=/; samesite=lax`;
  const today = new Date(Date.now() + minutes * 60000).toISOString().slice(0, 10);
  const assumed = document.querySelector("[data-today]")?.dataset.today ?? today;
  if (assumed !== today && remembered()) location.reload();
}
