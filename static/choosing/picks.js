// A form's picks are kept in the page's address, so that Back and a reload find them again.

/** The answer to a refused form takes an address that can be visited without posting again. */
export function leavePostBehind(form) {
  if (form.dataset.address) history.replaceState(null, "", form.dataset.address);
}

export function keepPicks(form, names) {
  const [address, fields] = [new URL(location), new FormData(form)];
  for (const name of names) address.searchParams.set(name, fields.getAll(name).at(-1) ?? "");
  address.searchParams.delete("nickname");
  history.replaceState(null, "", address);
}
