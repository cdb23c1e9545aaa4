// The sheets' own behaviour: settings that apply at once, loading and focus.

import { busyForAMoment } from "./guard.js";
import { all, one, settings, stage } from "./page.js";

const YEAR = 365 * 24 * 60 * 60;

/** `settle()` has the table ignore input for a moment. */
export function listenToSheets(refresh, settle) {
  listenToSettings(refresh);
  for (const sheet of all("section.sheet")) sheet.addEventListener("toggle", leaveMenu);
  // Before iOS 18.3, a tap outside closes a popover only if something listens for it.
  document.body.addEventListener("pointerdown", () => {});

  // Opening a sheet puts new controls under the finger, and so does closing one.
  function onToggle({ newState, target }) {
    if (newState === "open") return busyForAMoment(target);
    for (const beneath of all(":popover-open")) busyForAMoment(beneath);
    settle();
  }
  stage.addEventListener("beforetoggle", onToggle, { capture: true });

  stage.addEventListener("click", (event) => {
    const link = event.target.closest("[data-opens]");
    if (!link) return;
    event.preventDefault();
    load(link);
  });
}

export function closeSheet(sheet) {
  if (sheet?.matches(":popover-open")) sheet.hidePopover();
}

function listenToSettings(refresh) {
  const form = one("#settings form");
  let saving = Promise.resolve();

  function apply({ name, type, checked, value }) {
    const switches = all("#settings [type=checkbox]:checked");
    settings.speed = form.elements.speed.value;
    settings.felt = form.elements.felt.value;
    settings.look = form.elements.tiles.value;
    settings.switches = switches.map(({ name }) => name).join(" ");
    const kept = type === "checkbox" ? checked : value;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS and newer browsers
    document.cookie = `table-${name}=${kept}; max-age=${YEAR}; path=/; samesite=lax`;
    saving = saving.then(() => {
      const body = new FormData(form);
      body.append("only", name);
      return fetch(form.action, { method: "POST", body }).catch(() => {});
    });
    saving.then(() => refresh(true));
  }

  form.addEventListener("change", ({ target }) => apply(target));
  // On a slow link, some may have been changed before this script came.
  for (const field of all("#settings :is([type=checkbox], :checked)")) {
    if (field.checked !== field.defaultChecked) apply(field);
  }
}

/** A sheet that the menu opened closes the menu too, and hands the focus to the menu's button. */
function leaveMenu({ newState, target }) {
  if (
    newState !== "closed" ||
    !one(`#menu [popovertarget=${target.id}]`) ||
    one("section:popover-open")
  )
    return;
  const lost = document.activeElement.matches("body, .sheet, .sheet *");
  closeSheet(one("#menu"));
  if (lost) one("#open-menu").focus();
}

/** Open a link's page in the sheet that it names. */
async function load({ href, dataset }) {
  const sheet = one(`#${dataset.opens}`);
  const body = sheet.querySelector("[data-loaded]");
  body.textContent = stage.dataset.slow;
  if (!sheet.matches(":popover-open")) sheet.showPopover();
  sheet.focus();
  const answer = await fetch(href, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (answer?.ok) body.innerHTML = await answer.text();
  else body.textContent = stage.dataset[answer ? "failed" : "offline"];
}
