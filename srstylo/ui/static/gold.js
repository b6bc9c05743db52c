// Each click on a gap is saved. The arrow keys move between gaps; Space and Enter need no help.

import { pageAlert, post, say } from "./requests.js";

const form = document.querySelector(".marking");
const gaps = [...document.querySelectorAll(".letters input")];
let saving = null;

for (const [at, gap] of gaps.entries()) {
  gap.addEventListener("keydown", ({ key }) => {
    gaps[at + { ArrowLeft: -1, ArrowRight: 1 }[key]]?.focus();
  });
}

form?.addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.altKey || event.metaKey || event.repeat);
  if (event.key === "1" && isPlain) form.querySelector("[value=whole]").click();
});

// One save at a time, so that an earlier one never lands on a later.
form?.addEventListener("change", () => {
  const marks = new FormData(form);
  marks.append("answer", "click");
  const turn = Promise.resolve(saving)
    .then(() => post(form.getAttribute("action"), marks))
    .then(({ mark }) => (document.querySelector(".side-list [aria-current]").innerHTML = mark))
    .catch((error) => say(pageAlert, error.message))
    .finally(() => saving === turn && (saving = null));
  saving = turn;
});

// Whatever leaves the word waits for its marks. Enter comes as a click on the first button.
async function afterSaving(event) {
  const control = event.target.closest("a, button");
  if (!saving || !control) return;
  event.preventDefault();
  while (saving) await saving;
  control.click();
}

document.addEventListener("click", afterSaving, { capture: true });
addEventListener("beforeunload", (event) => saving && event.preventDefault());
