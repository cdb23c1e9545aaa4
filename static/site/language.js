// The lesson, a replay and a form's picks move the address on, and the language links follow it.

for (const link of document.querySelectorAll("[data-language-link]")) {
  const follow = () => {
    // A page that has an address in each language names the path that has none in it.
    const path = link.dataset.languageLink || location.pathname;
    link.search = new URLSearchParams({ next: path + location.search });
  };
  for (const use of ["click", "auxclick", "contextmenu"]) link.addEventListener(use, follow);
}
