// A page that comes Back from the browser's memory is a new form, and starts a new match.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const token of document.getElementsByName("token")) token.value += "+";
});
