// What the table's modules share: finding things, the settings, and speaking to the player.

export const stage = document.getElementById("stage");

export const one = (selector) => stage.querySelector(selector);
export const all = (selector) => [...stage.querySelectorAll(selector)];
export const table = () => one("[data-table]");

export const settings = document.documentElement.dataset;
export const switchedOn = (name) => settings.switches.split(" ").includes(name);

export function centre(box) {
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

export function announce(text) {
  const line = document.createElement("p");
  line.textContent = text.replace(/\s+/g, " ").trim();
  one("#announcer").replaceChildren(line);
}

/** No line breaks inside a tile's name. */
export function write(element, text) {
  const whole = (textContent) => Object.assign(document.createElement("span"), { className: "whole", textContent });
  const parts = text.split(/\b(\d-\d)\b/).filter(Boolean);
  element.replaceChildren(...parts.map((part) => (/^\d-\d$/.test(part) ? whole(part) : part)));
}

/** Show a passing message in place of the status; an empty one brings the status back. */
export function warn(text) {
  const warning = one(".warning");
  if (warning.textContent === text) return;
  write(warning, text);
  if (text) announce(text);
}
