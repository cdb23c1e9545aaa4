// Sharing a puzzle's result.

document.documentElement.toggleAttribute("data-can-share", "share" in navigator);
addEventListener("click", ({ target }) => {
  const result = document.querySelector("[data-shared-result]");
  // Closing the share sheet without choosing rejects, and is no error.
  if (target.matches("[data-send-result]")) navigator.share({ text: result.innerText }).catch(() => {});
  if (!target.matches("[data-copy-result]")) return;
  // The clipboard API exists only under HTTPS, and a home network has none.
  getSelection().selectAllChildren(result);
  if (document.execCommand("copy")) target.textContent = target.dataset.copyResult;
});
