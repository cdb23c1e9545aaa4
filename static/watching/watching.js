// Keeps a watcher's table up to date until the match is over.

import { one, stage } from "../table/page.js";
import { live } from "../table/table.js";
import { showWatchers } from "./count.js";

const EVERY = 1500;

stage.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.status === 204) showWatchers(Number(xhr.getResponseHeader("X-Watchers")));
});
setInterval(() => document.hidden || one("#replay") || live.refresh(), EVERY);
