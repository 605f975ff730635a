// The form of a problem's page. It is sent without leaving the page, so no refusal can take the
// code away.
/* global Draft, Refusal, Tabs, ask, chosenFiles, droppedFiles, formOfFiles, putCode, say, textOf */
"use strict";

class SolutionForm {
  /**
   * @param {HTMLFormElement} form
   * @param {HTMLElement} result
   */
  constructor(form, result) {
    this.form = form;
    this.result = result;
    this.draft = new Draft(form, (other, why) => this.offer(other, why));
    /** @type {Tabs} */
    this.tabs = new Tabs(form, () => this.draft.change(this.tabs.code));
    /** @type {Code} What the button beside the editor swaps its text for. */
    this.other = { source: "", language: "" };
    /** @type {Code[]} */
    this.versions = [];
    this.reading = Promise.resolve();

    const wanted = this.tabs.code;
    const unsaved = this.draft.unsaved.code;
    if (unsaved) this.tabs.code = unsaved;
    if (form.dataset.replacesDraft) {
      this.replaceCode(wanted, unsaved || JSON.parse(form.dataset.replacesDraft));
      // A reload must show the edits, not that submission again.
      const address = new URL(location.href);
      for (const name of ["from", "input"]) address.searchParams.delete(name);
      history.replaceState(null, "", address.href);
    }
    this.draft.save();
    this.listen();
    this.takeFiles();
    this.offerVersions();
    if (form.hasAttribute("data-try-at-once")) this.press("try-input");
    // Only then, since the jump to the address's #submit takes the focus away.
    if (form.dataset.line) addEventListener("load", () => this.goToMarkedLine());
  }

  goToMarkedLine() {
    const { file, line } = this.form.dataset;
    const index = this.tabs.files.findIndex(({ name }) => `/${name}`.endsWith(`/${file}`));
    if (index >= 0) this.tabs.show(index);
    this.tabs.editor.goToLine(Number(line));
  }

  listen() {
    const form = this.form;
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      this.press(event.target === form.input ? "try-input" : "send");
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (event.submitter instanceof HTMLButtonElement) this.send(event.submitter);
    });
    // If the editor lost the focus, a phone would move the button from under the finger.
    for (const button of form.querySelectorAll("#send, #try")) {
      button.addEventListener("mousedown", (event) => event.preventDefault());
    }
    addEventListener("pageshow", (event) => event.persisted && form.removeAttribute("aria-busy"));
    const restore = document.getElementById("restore");
    if (restore) restore.addEventListener("click", () => this.replaceCode(this.other));
    const logOut = document.querySelector("[action='/logout']");
    if (!(logOut instanceof HTMLFormElement)) return;
    logOut.addEventListener("submit", (event) => {
      event.preventDefault();
      this.draft.save().then(() => logOut.submit());
    });
  }

  takeFiles() {
    const form = this.form;
    for (const input of [form.file, form.folder]) {
      input.addEventListener("change", () => input.files.length && this.read(chosenFiles(input)));
    }
    form["choose-folder"].addEventListener("click", () => form.folder.click());
    form["remove-file"].addEventListener("click", () => {
      const { open, code } = this.tabs;
      this.replaceCode({ ...code, files: this.tabs.files.filter((_, index) => index !== open) });
    });
    form["use-both"].addEventListener("click", () => {
      const code = this.tabs.code;
      const files = [this.other, code].flatMap((one) => this.tabs.filesOf(one));
      this.replaceCode({ ...code, source: "", files });
    });
    // Anywhere on the page, and before the editor, which would paste a file's text.
    const onDrag = (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      form.classList.toggle("dropping", event.type === "dragover");
      if (event.type === "drop") this.read(droppedFiles(event.dataTransfer));
    };
    addEventListener("dragover", onDrag, true);
    addEventListener("dragleave", onDrag, true);
    addEventListener("drop", onDrag, true);
  }

  /** @param {string} id */
  press(id) {
    this.form.requestSubmit(document.getElementById(id));
  }

  /**
   * @param {Code} code
   * @param {Code} before
   */
  replaceCode(code, before = this.tabs.code) {
    this.draft.setAside();
    this.tabs.code = code;
    const texts = this.tabs.filesOf(code).map(({ source }) => source);
    const isLost = (/** @type {Tab} */ { source }) => source.trim() && !texts.includes(source);
    const note = document.getElementById("replaced");
    if (this.tabs.filesOf(before).some(isLost)) {
      this.offer(before, "This took the place of other code. Both are kept.");
    } else if (note && this.form["use-both"].offsetParent) {
      note.hidden = true;
    }
  }

  /**
   * @param {Code} other
   * @param {string} why
   */
  offer(other, why) {
    this.other = other;
    say("why", why);
    this.form["use-both"].hidden = true;
    const note = document.getElementById("replaced");
    if (note) note.hidden = false;
    this.listVersions();
  }

  offerVersions() {
    const form = this.form;
    const list = document.getElementById("versions");
    if (!list) return;
    list.hidden = false;
    list.addEventListener("toggle", () => this.listVersions());
    form.earlier.addEventListener("change", () => this.showVersion());
    form["bring-back"].addEventListener("click", () => {
      this.replaceCode(this.versions[form.earlier.selectedIndex]);
      form.scrollIntoView();
    });
  }

  async listVersions() {
    const list = document.querySelector("#versions[open] #some-versions");
    if (!(list instanceof HTMLElement)) return;
    try {
      const versions = (await this.draft.versions()).filter(
        (code) => textOf(code) && textOf(code) !== textOf(this.tabs.code),
      );
      const options = versions.map(({ source, files = [], saved_at: time }) => {
        const unit = files.length ? "file" : "line";
        const count = files.length || source.trimEnd().split("\n").length;
        const when = time ? new Date(time).toLocaleString() : "Some time ago";
        return new Option(`${when}, ${count} ${unit}${count > 1 ? "s" : ""}`);
      });
      this.versions = versions;
      this.form.earlier.replaceChildren(...options);
      list.hidden = versions.length === 0;
      say("no-versions", list.hidden ? "There are none yet." : "");
      if (!list.hidden) this.showVersion();
    } catch (error) {
      this.refuse(error);
    }
  }

  showVersion() {
    say("earlier-code", textOf(this.versions[this.form.earlier.selectedIndex]));
  }

  /** @param {Chosen[] | Promise<Chosen[]>} chosen */
  read(chosen) {
    this.reading = this.reading.then(() => this.loadFiles(chosen));
  }

  /** @param {Chosen[] | Promise<Chosen[]>} chosen */
  async loadFiles(chosen) {
    try {
      const body = formOfFiles(await chosen, Number(this.form.dataset.limit));
      putCode(body, { ...this.tabs.code, source: "" });
      const reply = await ask(`${this.form.dataset.problem}/read`, body);
      const { code, left_out: leftOut } = JSON.parse(reply.text);
      const offered = [...this.form.language.options].some(({ value }) => value === code.language);
      if (!offered) throw new Refusal(`That is in ${code.language}, which is not taken here.`);
      const before = this.tabs.code;
      this.replaceCode(code);
      this.result.replaceChildren();
      if (leftOut) this.tell("info", `Left out, as neither source nor a small text: ${leftOut}.`);
      // It may be a newer version of the program, or its second file.
      const [first] = this.tabs.filesOf(before);
      const areTwo = !code.files.length && !(before.files || []).length && first.name !== code.name;
      this.form["use-both"].hidden = !areTwo;
    } catch (error) {
      this.refuse(error);
      // Whoever has pressed Submit meanwhile meant the file, not the text that is still there.
      if (this.form.hasAttribute("aria-busy")) this.form.dataset.cancelled = "yes";
    }
  }

  /** @param {HTMLButtonElement} button */
  async send(button) {
    const form = this.form;
    if (form.getAttribute("aria-busy") && form.dataset.sending === button.id) return;
    form.setAttribute("aria-busy", "true");
    Object.assign(form.dataset, { sending: button.id, cancelled: "" });
    try {
      await this.tabs.editor.settle();
      await this.reading;
      if (form.dataset.cancelled) return form.removeAttribute("aria-busy");
      if (!form.language.value && !this.tabs.files.length) form.language.focus();
      const body = new FormData(form);
      putCode(body, this.tabs.code);
      if (button.name) body.set(button.name, button.value);
      const saved = this.draft.save();
      const reply = await ask(button.getAttribute("formaction") || form.action, body);
      if (button.id === "send") return saved.then(() => location.assign(reply.url));
      const page = new DOMParser().parseFromString(reply.text, "text/html");
      this.show(...(page.getElementById("result") || page.body).childNodes);
    } catch (error) {
      this.refuse(error);
    }
    form.removeAttribute("aria-busy");
  }

  /** @param {unknown} error */
  refuse(error) {
    if (!(error instanceof Refusal)) throw error;
    this.tell("bad", error.message);
  }

  /**
   * @param {string} kind
   * @param {string} text
   */
  tell(kind, text) {
    const note = document.createElement("p");
    Object.assign(note, { className: `note ${kind}`, textContent: text });
    note.setAttribute("role", "alert");
    this.show(note);
  }

  /** @param {Node[]} nodes */
  show(...nodes) {
    this.result.replaceChildren(...nodes);
    this.result.scrollIntoView({ block: "nearest" });
  }
}

const solutionForm = document.getElementById("submit");
const solutionResult = document.getElementById("result");
if (solutionForm instanceof HTMLFormElement && solutionResult) {
  new SolutionForm(solutionForm, solutionResult);
}
