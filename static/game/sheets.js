// The sheets' own behaviour: settings that apply at once, and copying or sharing a link.

import { all, announce, one, settings, stage } from "./page.js";

export function listenToSheets(refresh) {
  const form = one("#settings form");
  form.addEventListener("change", () => {
    settings.speed = form.elements.speed.value;
    settings.felt = form.elements.felt.value;
    settings.switches = all("#settings [type=checkbox]:checked").map(({ name }) => name).join(" ");
  });
  form.addEventListener("htmx:afterRequest", () => refresh(true));

  for (const sheet of all(":scope > section.sheet")) {
    sheet.addEventListener("toggle", ({ newState }) => newState === "closed" && one("#menu").togglePopover(false));
  }

  document.documentElement.toggleAttribute("data-can-share", "share" in navigator);
  stage.addEventListener("click", ({ target }) => {
    const link = target.closest(".share")?.querySelector("a");
    // Closing the share sheet without choosing rejects, and is no error.
    if (target.matches("[data-share]")) navigator.share({ url: link.href }).catch(() => {});
    if (target.matches("[data-copy]")) copy(link, target);
  });
}

function copy(link, button) {
  // The clipboard API exists only under HTTPS, and a home network has none.
  getSelection().selectAllChildren(link);
  if (!document.execCommand("copy")) return;
  button.textContent = stage.dataset.copied;
  announce(stage.dataset.copied);
}
