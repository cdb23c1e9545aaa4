// Counts down to when computers may take a waiting table's open seats.

const countdown = document.querySelector("#fill [data-countdown]");
const readyAt = Date.now() + countdown?.dataset.countdown * 1000;

function tick() {
  const left = Math.ceil((readyAt - Date.now()) / 1000);
  countdown.textContent = left;
  if (left > 0) return setTimeout(tick, 250);
  countdown.parentElement.disabled = false;
  countdown.remove();
}

if (countdown) tick();
