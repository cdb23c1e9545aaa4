// Rewrites each date of the `local_date` macro in the browser's own time zone.

const TIME = { hour: "numeric", minute: "2-digit" };
const STYLES = {
  day: { day: "numeric", month: "short" },
  month: { month: "long", year: "numeric" },
  start: { weekday: "long", day: "numeric", month: "long", ...TIME },
  time: TIME,
};

export function showLocalDates() {
  for (const time of document.querySelectorAll("time[data-date]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(time.lang, STYLES[time.dataset.date]);
  }
}

showLocalDates();
