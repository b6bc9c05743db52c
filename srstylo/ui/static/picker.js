// The place in a form where texts are dropped, pasted or chosen.

import { pasting } from "./drafts.js";
import { chosenFiles, droppedFiles, send } from "./files.js";
import { formData, part, pause, post, say } from "./requests.js";

export class Picker {
  constructor(element) {
    this.element = element;
    this.isCorpus = element.dataset.kind === "corpus";
    this.input = this.find("input[type=hidden]");
    this.card = this.find(".picker-card");
    this.alert = this.find(":scope > .alert");

    for (const chooser of element.querySelectorAll("input[type=file]")) {
      chooser.addEventListener("change", () => {
        const files = chosenFiles(chooser);
        chooser.value = "";
        this.attempt(() => this.receive(files));
      });
    }
    this.listenToKept(this.find("[data-role=kept]"));
    this.listenToDrops(element.closest("fieldset") ?? element);
    element.addEventListener("click", (event) => {
      const button = event.target.closest("[data-do]")?.dataset;
      if (button) this.attempt(() => this.actions[button.do](button.id));
    });
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !event.target.dataset.column) return;
      event.preventDefault();
      this.attempt(this.actions.reread);
    });
    // Once the files are copied, a reload loses nothing.
    addEventListener("beforeunload", (event) => this.sending && event.preventDefault());
    this.attempt(() => this.refresh());
    if (pasting.is(this.input.name)) this.paste();
  }

  actions = {
    files: () => this.find("[data-role=files]").click(),
    folder: () => this.find("[data-role=folder]").click(),
    paste: () => this.paste(),
    reread: () => this.read(),
    choose: (id) => this.choose(id),
    clear: () => this.choose(""),
    cancel: () =>
      this.sending
        ? this.sending.abort()
        : post("intake/cancel", formData({ corpus: this.input.value })),
  };

  find(selector) {
    return this.element.querySelector(selector);
  }

  async attempt(action) {
    say(this.alert, null);
    try {
      await action();
    } catch (error) {
      if (error.name !== "AbortError") say(this.alert, error.message);
    }
  }

  // The arrow keys change a closed list at each step, so from the keyboard it waits to be left.
  listenToKept(list) {
    let isStepping = false;
    const take = () => {
      const name = list.value;
      list.value = "";
      if (name) this.attempt(() => this.choose(name));
    };
    list?.addEventListener("keydown", (event) => {
      isStepping = event.key !== "Enter";
      if (event.key === "Enter" && list.value) {
        event.preventDefault();
        take();
      }
    });
    list?.addEventListener("keyup", () => (isStepping = false));
    list?.addEventListener("change", () => isStepping || take());
    list?.addEventListener("blur", take);
  }

  listenToDrops(area) {
    const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
    area.addEventListener("dragover", (event) => {
      this.element.classList.toggle("over", holdsFiles(event));
    });
    area.addEventListener("dragleave", () => this.element.classList.remove("over"));
    area.addEventListener("drop", (event) => {
      this.element.classList.remove("over");
      if (holdsFiles(event)) this.attempt(() => this.receive(droppedFiles(event.dataTransfer)));
    });
  }

  async receive(files) {
    const progress = this.find(".sending");
    this.sending = new AbortController();
    progress.hidden = false;
    try {
      this.upload = await send(await files, progress.querySelector("progress"), this.sending.signal);
    } finally {
      progress.hidden = true;
      this.sending = null;
    }
    if (this.isCorpus) return this.read();
    const both = { earlier: this.input.value, upload: this.upload };
    const isAdded = both.earlier && "many" in this.element.dataset;
    await this.choose(isAdded ? (await post("uploads/join", formData(both))).upload : this.upload);
  }

  async read() {
    const request = formData({ upload: this.upload ?? "", corpus: this.input.value });
    if ("byAuthor" in this.element.dataset) request.append("by_author", "yes");
    for (const input of this.card.querySelectorAll("[data-column]")) {
      request.append(input.dataset.column, input.value);
    }
    await this.choose((await post("intake/read", request)).corpus, true);
  }

  paste() {
    const dialog = document.querySelector("#paste");
    const form = dialog.querySelector("form");
    form.onsubmit = async (event) => {
      if (event.submitter.value !== "add") return;
      event.preventDefault();
      const request = new FormData(form);
      request.append("corpus", this.input.value);
      if (this.input.form.matches(".job")) request.append("in_job", "yes");
      try {
        const { corpus } = await post("intake/paste", request);
        dialog.close();
        pasting.end();
        form.reset();
        await this.choose(corpus);
      } catch (error) {
        say(form.querySelector(".alert"), error.message);
      }
    };
    say(form.querySelector(".alert"), null);
    pasting.begin(this.input.name);
    dialog.onclose = pasting.end;
    dialog.showModal();
  }

  async choose(value, isWaiting = false) {
    this.setValue(value);
    await this.refresh(isWaiting);
    if (this.state === "ready" && !this.find("[data-state=failed]")) {
      this.element.dispatchEvent(new CustomEvent("chosen", { bubbles: true, detail: this.input.value }));
    }
  }

  setValue(value) {
    this.input.value = value;
    this.input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  get state() {
    return this.card.firstElementChild?.dataset.state;
  }

  // Shows the card of what is chosen, and follows it for as long as it is being read.
  async refresh(isWaiting) {
    const value = this.input.value;
    const query = new URLSearchParams(isWaiting ? { value, waiting: "" } : { value });
    const card = value ? await part(`${this.isCorpus ? "intake" : "uploads"}/card?${query}`) : "";
    if (value !== this.input.value) return;
    this.show(card);
    if (this.state === "reading") return pause(250).then(() => this.refresh(true));
    // Texts that were among the corpora already come back under that corpus's id.
    const shown = this.state === "ready" ? (this.card.firstElementChild.dataset.id ?? value) : "";
    if (shown !== value) this.setValue(shown);
  }

  show(card) {
    const hadFocus = this.element.contains(document.activeElement);
    this.card.innerHTML = card;
    this.element.classList.toggle("busy", this.state === "reading");
    this.element.classList.toggle("filled", this.state === "ready");
    // For the keyboard's sake, the focus does not vanish with the control that had it.
    if (hadFocus && !document.activeElement.offsetParent) {
      [...this.element.querySelectorAll("a, button")].find((it) => it.offsetParent)?.focus();
    }
  }
}
