// A job's form offers only what can work: its lists follow the chosen texts, and its fields one another.

import { part } from "./requests.js";

const form = document.querySelector("form.job");
const option = ([value, label]) => Object.assign(new Option(label, value), { className: "found" });

// The lists of a picker are filled once its card says that the texts are read.
function followPicker(picker) {
  const input = picker.querySelector("input[type=hidden]");
  const lists = [...form.querySelectorAll(`[data-of="${input.name}"]`)];
  if (!lists.length) return;
  const card = picker.querySelector(".picker-card");
  const refresh = async () => {
    const { value } = input;
    const shown = card.firstElementChild;
    if (value && shown?.dataset.state !== "ready") return;
    const query = new URLSearchParams({ value });
    const answer = value ? await part(`choices/${picker.dataset.kind}?${query}`) : "{}";
    if (shown !== card.firstElementChild || !answer.startsWith("{")) return;
    const offered = JSON.parse(answer);
    for (const list of lists) (list.name ? fill : fillConditions)(list, offered[list.dataset.among] ?? []);
  };
  new MutationObserver(refresh).observe(card, { childList: true });
  refresh();
}

function fill(list, choices) {
  const chosen = list.value;
  list.querySelectorAll(".found").forEach((it) => it.remove());
  list.append(...choices.map(option));
  list.value = chosen;
  if (list.selectedIndex < 0) list.selectedIndex = 0;
  list.closest(".field").classList.toggle("needless", list.length < 2);
}

// The list only writes into the box, which stays out of sight unless the condition is not listed.
function fillConditions(list, groups) {
  const box = list.nextElementSibling;
  list.querySelectorAll("optgroup").forEach((it) => it.remove());
  for (const [label, choices] of groups) {
    const group = Object.assign(document.createElement("optgroup"), { label });
    group.append(...choices.map(([value, name]) => option([value, `${label}: ${name}`])));
    list.lastElementChild.before(group);
  }
  list.value = box.value;
  if (list.selectedIndex < 0) list.selectedIndex = list.length - 1;
  const isTyped = () => list.selectedIndex === list.length - 1;
  box.hidden = !isTyped();
  list.onchange = () => {
    box.hidden = !isTyped();
    if (isTyped()) box.focus();
    else box.value = list.value;
  };
}

function showWhatApplies() {
  for (const field of form.querySelectorAll("[data-only-with]")) {
    const [name, value] = JSON.parse(field.dataset.onlyWith);
    field.hidden = form.elements[name].value !== value;
  }
}

// After page.js, which puts the draft back.
addEventListener("DOMContentLoaded", () => {
  form.querySelectorAll(".picker").forEach(followPicker);
  form.addEventListener("change", showWhatApplies);
  showWhatApplies();
});
