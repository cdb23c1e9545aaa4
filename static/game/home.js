// The home page's options follow the mode: its usual target, and its house rule.

const form = document.querySelector(".options");
const { mode, target, house_rules: houseRule } = form.elements;
let targetPicked = false;

function followMode() {
  houseRule.disabled = mode.value !== "fives";
}

form.addEventListener("change", ({ target: input }) => {
  targetPicked ||= input.name === "target";
  if (input.name === "mode" && !targetPicked) target.value = mode.value === "fives" ? "100" : "50";
  followMode();
});
addEventListener("pageshow", followMode);
