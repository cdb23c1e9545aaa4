// Signing up or in, in any tab, changes the CSRF token. Forms here take the current one as they go.

function renewTokens() {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (!token) return;
  for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = token;
}

for (const type of ["input", "change", "submit"]) {
  addEventListener(type, renewTokens, { capture: true });
}
