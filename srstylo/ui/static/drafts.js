// What is entered in a form outlives a reload, a change of language and a visit to another screen.

const key = `draft ${location.pathname}${location.search}`;
const isTicked = (control) => ["checkbox", "radio"].includes(control.type);
const controlsOf = (form) => [...form.elements].filter((control) => control.name);

// A form that comes filled in, from a result or a corpus, shows just that when it is opened anew.
export function keepDraft(form) {
  const isReturn = sessionStorage.getItem("return") || performance.getEntriesByType("navigation")[0].type !== "navigate";
  sessionStorage.removeItem("return");
  const draft = "filled" in form.dataset && !isReturn ? null : JSON.parse(sessionStorage.getItem(key));
  const controls = controlsOf(form);
  if (draft?.length === controls.length) controls.forEach((it, at) => restore(it, draft[at]));
  takeCarried(form);
  save(form, key);
  for (const event of ["input", "change"]) form.addEventListener(event, () => save(form, key));
}

function textsOf(form) {
  const corpora = [...form.querySelectorAll("[data-kind=corpus] > [type=hidden]")];
  const passage = [...form.querySelectorAll(".passage [name]")];
  return { corpora, passage };
}

// Another job of the same question begins with the texts that were chosen or typed here.
export function carryTexts() {
  const { corpora, passage } = textsOf(document.querySelector("form.job"));
  const carried = {
    corpora: corpora.map((it) => [it.name, it.value]),
    passage: passage.map((it) => it.value),
  };
  sessionStorage.setItem("carried", JSON.stringify(carried));
}

function takeCarried(form) {
  const carried = JSON.parse(sessionStorage.getItem("carried"));
  sessionStorage.removeItem("carried");
  if (!carried) return;
  const { corpora, passage } = textsOf(form);
  const byName = Object.fromEntries(carried.corpora);
  corpora.forEach((it, at) => (it.value = (at ? byName[it.name] : carried.corpora[0]?.[1]) || it.value));
  if (carried.passage.some(Boolean)) passage.forEach((it, at) => (it.value = carried.passage[at]));
}

export const expectReturn = () => sessionStorage.setItem("return", "yes");

// The paste dialog is one for all screens, and keeps its text until that is added.
export function keepPasted(form) {
  const draft = JSON.parse(sessionStorage.getItem("pasted"));
  if (draft) controlsOf(form).forEach((it, at) => restore(it, draft[at]));
  form.addEventListener("input", () => save(form, "pasted"));
  form.addEventListener("reset", () => sessionStorage.removeItem("pasted"));
}

// Which of the screen's pickers had the dialog open, so that a reload can open it again.
export const pasting = {
  is: (name) => sessionStorage.getItem("pasting") === `${key} ${name}`,
  begin: (name) => sessionStorage.setItem("pasting", `${key} ${name}`),
  end: () => sessionStorage.removeItem("pasting"),
};

function save(form, key) {
  const draft = controlsOf(form).map((it) => (isTicked(it) ? it.checked : it.value));
  try {
    sessionStorage.setItem(key, JSON.stringify(draft));
  } catch {
    sessionStorage.removeItem(key); // too long to keep, and an older draft would mislead
  }
}

function restore(control, value) {
  control[isTicked(control) ? "checked" : "value"] = value;
  // A list of a corpus's authors or columns is filled in later.
  if (control.dataset.of && control.value !== value) {
    control.add(Object.assign(new Option(value, value, false, true), { className: "found" }));
  }
}
