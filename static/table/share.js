// Copying a link, or handing it to the phone's own share sheet.

const share = document.querySelector(".share");
const link = share.querySelector("a");
const [copy, send] = share.querySelectorAll("button");

send.hidden = !("share" in navigator);
// Closing the share sheet without choosing rejects, and is no error.
send.addEventListener("click", () => navigator.share({ url: link.href }).catch(() => {}));

copy.addEventListener("click", () => {
  // The clipboard API exists only under HTTPS, and a home network has none.
  getSelection().selectAllChildren(link);
  if (document.execCommand("copy")) copy.textContent = copy.dataset.copied;
});
