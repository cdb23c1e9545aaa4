// How many are watching. The count changes without the table.

import { one } from "../table/page.js";

export function showWatchers(count) {
  const shown = one(".watchers");
  if (!shown || count === undefined) return;
  shown.hidden = !count;
  shown.lastElementChild.textContent = count;
}
