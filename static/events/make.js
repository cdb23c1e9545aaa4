// The start is typed in the organiser's own time, whose offset may differ by that day.

const { starts, utc_offset: offset } = document.querySelector(".make-event").elements;

starts.form.addEventListener("submit", () => {
  offset.value = starts.value ? -new Date(starts.value).getTimezoneOffset() : "";
});
