// What is entered in a form outlives a reload, a change of language and a visit to another screen.

const key = `draft ${location.pathname}${location.search}`;
const isTicked = (control) => ["checkbox", "radio"].includes(control.type);
const controlsOf = (form) => [...form.elements].filter((control) => control.name);

export function keepDraft(form) {
  const draft = JSON.parse(sessionStorage.getItem(key));
  const controls = controlsOf(form);
  if (draft?.length === controls.length) controls.forEach((it, at) => restore(it, draft[at]));
  for (const event of ["input", "change"]) form.addEventListener(event, () => save(form));
}

function save(form) {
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

export function renameInDrafts(name, newName) {
  for (const key of Object.keys(sessionStorage).filter((it) => it.startsWith("draft "))) {
    const draft = JSON.parse(sessionStorage.getItem(key));
    sessionStorage.setItem(key, JSON.stringify(draft.map((it) => (it === name ? newName : it))));
  }
}
