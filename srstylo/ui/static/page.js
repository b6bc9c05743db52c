// What every screen does: send forms without losing them, follow progress, and ask before deleting.

import { carryTexts, expectReturn, keepDraft, keepPasted } from "./drafts.js";
import { Picker } from "./picker.js";
import { pageAlert, part, pause, post, say, settings } from "./requests.js";

const each = (selector, action) => document.querySelectorAll(selector).forEach(action);

function confirmed(question) {
  const dialog = document.querySelector("#confirm");
  dialog.querySelector("p").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((done) => (dialog.onclose = () => done(dialog.returnValue === "yes")));
}

// The page changes only once srstylo has accepted the form, so a refusal loses nothing.
async function submit(event) {
  const { target: form, submitter: button } = event;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  if (button?.dataset.confirm && !(await confirmed(button.dataset.confirm))) return;
  const alert = form.querySelector("[data-form-alert]") ?? pageAlert;
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  form.ariaBusy = "true";
  try {
    const entered = new FormData(form, button);
    let answer = await post(address, entered);
    if (answer.ask) {
      if (!(await confirmed(answer.ask))) return void (form.ariaBusy = "false");
      entered.append("confirmed", "yes");
      answer = await post(address, entered);
    }
    if (answer.go) location.assign(answer.go);
    else location.reload();
  } catch (error) {
    say(alert, error.message);
    form.ariaBusy = "false";
  }
}

// A part that has `data-poll` is replaced until it comes back without.
async function follow(element) {
  try {
    while (element.dataset.poll) {
      await pause(400);
      const fresh = document.createRange().createContextualFragment(await part(element.dataset.poll));
      const next = fresh.firstElementChild;
      if ("reload" in next.dataset) return location.reload();
      if (next.isEqualNode(element)) continue;
      const focused = element.contains(document.activeElement) && document.activeElement.href;
      element.replaceWith(next);
      element = next;
      [...element.querySelectorAll("a")].find((link) => link.href === focused)?.focus();
    }
  } catch (error) {
    say(pageAlert, error.message);
  }
}

// The report scrolls with the page, not in a window of its own.
function fitReport(frame) {
  const fit = () => {
    const { body, documentElement: root } = frame.contentDocument;
    if (!body?.firstElementChild) return;
    root.style.setProperty("--sans", getComputedStyle(frame).fontFamily);
    body.querySelector(".brand")?.remove();
    // Heights in vh would grow with the frame.
    for (const rows of body.querySelectorAll(".rows.long")) rows.style.maxHeight = "480px";
    new ResizeObserver(() => (frame.style.height = `${root.offsetHeight + 4}px`)).observe(root);
  };
  frame.addEventListener("load", fit);
  if (frame.contentDocument?.readyState === "complete") fit();
}

function copyOnClick(button) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).textContent);
    button.textContent = button.dataset.copied;
    await pause(1500);
    button.textContent = label;
  });
}

// Folded options that change the result must not stay out of sight.
function unfoldIfUsed(details) {
  const isUsed = (it) => (["checkbox", "radio"].includes(it.type) ? it.checked : it.value);
  details.open = [...details.querySelectorAll("[name]")].some(isUsed);
}

function countChosenTexts(form) {
  const everything = form.querySelector("[name=everything]");
  const boxes = [...form.querySelectorAll("[name=id]")];
  form.addEventListener("change", ({ target }) => {
    if (target === everything) boxes.forEach((box) => (box.checked = everything.checked));
    else if (boxes.includes(target)) everything.checked = false;
    const found = form.querySelector("[data-found]").dataset.found;
    form.querySelector("output").value = everything.checked
      ? found
      : boxes.filter((box) => box.checked).length;
  });
}

function showInList(link) {
  const list = link.closest(".side-list");
  list.scrollTop = link.offsetTop - list.clientHeight / 2;
}

function closeMenus(event) {
  each(".menu[open]", (menu) => {
    const isOutside = event.type === "click" && !event.composedPath().includes(menu);
    if (!document.querySelector("dialog[open]") && (isOutside || event.key === "Escape")) {
      menu.open = false;
    }
  });
}

// A corpus that was opened from a form leads back to that form.
function rememberQuestion() {
  const question = sessionStorage.getItem("question");
  if (document.querySelector("form.job")) sessionStorage.setItem("question", location.href);
  else if (!/\/corpora\/./.test(location.pathname)) sessionStorage.removeItem("question");
  else if (question) each("[data-return]", (it) => Object.assign(it, { href: question, hidden: false, onclick: expectReturn }));
}

function openCorpusWhenRead(form) {
  form.addEventListener("chosen", ({ detail: id }) => {
    form.elements.corpus.value = "";
    form.dispatchEvent(new Event("change"));
    location.assign(`${settings.root}corpora/${id}/`);
  });
}

document.addEventListener("submit", submit);
for (const type of ["click", "keydown"]) document.addEventListener(type, closeMenus);
// A file dropped beside its place would otherwise replace the page.
for (const type of ["dragover", "drop"]) {
  document.addEventListener(type, (it) => it.dataTransfer.types.includes("Files") && it.preventDefault());
}
addEventListener("pageshow", (event) => event.persisted && location.reload());

each("[data-form-alert]", (it) => it.closest("form").addEventListener("change", () => say(it, null)));
each("[data-draft]", keepDraft);
each("#paste form", keepPasted);
each(".tabs a", (tab) => tab.addEventListener("click", carryTexts));
each(".more", unfoldIfUsed);
each(".picker", (element) => new Picker(element));
each("[data-opens-corpus]", openCorpusWhenRead);
each("[data-reloads-corpus]", (form) => form.addEventListener("chosen", () => location.reload()));
each("[data-poll]", follow);
each("iframe.report", fitReport);
each("[data-copy]", copyOnClick);
each("form.texts", countChosenTexts);
each(".side-list [aria-current]", showInList);
rememberQuestion();
