// The files of a solution, as tabs above the editor. A solution of one nameless text has none.
/* global Editor, say */
/* exported Tabs */
"use strict";

class Tabs {
  /**
   * @param {HTMLFormElement} form
   * @param {() => void} onChange
   */
  constructor(form, onChange) {
    this.form = form;
    this.onChange = onChange;
    /** @type {Tab[]} */
    this.files = JSON.parse(form.files.value || "[]");
    this.open = 0;
    /** Of the file that a text without tabs was read from. */
    this.name = "";
    this.editor = new Editor(form.source, form.language, () => {
      if (this.files.length) this.files[this.open].source = form.source.value;
      onChange();
    });
    /** @type {HTMLInputElement} */
    this.nameBox = form["file-name"];
    this.nameBox.addEventListener("change", () => this.rename(this.nameBox.value));
    this.nameBox.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.editor.focus();
    });
    form["add-file"].addEventListener("click", () => this.add());
    for (const tool of form.querySelectorAll(".scripted")) tool.removeAttribute("hidden");
    if (this.files.length) this.show(0);
  }

  /** @returns {Code} */
  get code() {
    const files = this.files.map((file) => ({ ...file }));
    const source = files.length ? "" : this.form.source.value;
    return { source, language: this.form.language.value, files, name: this.name };
  }

  /** @param {Code} code */
  set code({ source, language, files = [], name = "" }) {
    const shown = this.files.length ? this.files[this.open].name : "";
    this.files = files.map((file) => ({ ...file }));
    this.name = name;
    this.editor.language = language;
    if (!files.length) this.editor.show({ name: "", source });
    this.show(Math.max(files.findIndex((file) => file.name === shown), 0));
    this.onChange();
  }

  /** @param {number} index */
  show(index) {
    this.open = index;
    if (this.files.length) this.editor.show(this.files[index]);
    this.draw();
  }

  /** The folders that hold every file, which the tabs leave unsaid. */
  get folder() {
    let folder = this.files.length > 1 ? this.files[0].name.replace(/[^/]*$/, "") : "";
    while (this.files.some(({ name }) => !name.startsWith(folder))) {
      folder = folder.replace(/[^/]*\/$/, "");
    }
    return folder;
  }

  draw() {
    const list = document.getElementById("tabs");
    const tools = document.getElementById("file-tools");
    if (!list || !tools) return;
    const skipped = this.folder.length;
    // The buttons stay: one that is replaced while it is being pressed would get no click.
    const buttons = list.children;
    while (buttons.length > this.files.length) buttons[this.files.length].remove();
    for (const [index, { name }] of this.files.entries()) {
      if (index === buttons.length) {
        const button = Object.assign(document.createElement("button"), { type: "button" });
        list.appendChild(button).addEventListener("click", () => this.show(index));
      }
      buttons[index].textContent = name.slice(skipped);
      buttons[index].setAttribute("aria-current", String(index === this.open));
    }
    list.hidden = tools.hidden = !buttons.length;
    this.nameBox.value = buttons.length ? this.files[this.open].name.slice(skipped) : "";
    say("source-label", "Source");
    say("name-fault", "");
  }

  get extension() {
    const chosen = this.form.language.selectedOptions[0];
    return chosen ? chosen.dataset.extension : "";
  }

  /**
   * A text needs a name once other files join it.
   * @param {Code} code
   * @returns {Tab[]}
   */
  filesOf({ source, files = [], name }) {
    if (files.length) return files;
    const usual = (this.extension === ".java" ? "Main" : "main") + this.extension;
    return [{ name: name || this.form.dataset.firstName || usual, source }];
  }

  add() {
    // The files' names end as the language says.
    if (!this.extension && !this.files.length) {
      say("name-fault", "Choose the language first.");
      return this.form.language.focus();
    }
    this.files = this.filesOf(this.code);
    const nameFor = (/** @type {number} */ n) => `${this.folder}file${n}${this.extension}`;
    let number = this.files.length + 1;
    while (this.files.some(({ name }) => name === nameFor(number))) number += 1;
    this.files.push({ name: nameFor(number), source: "" });
    this.show(this.files.length - 1);
    this.onChange();
    this.nameBox.select();
  }

  /** @param {string} typed */
  rename(typed) {
    const parts = typed.split(/[/\\]/).map((part) => part.trim());
    const name = this.folder + parts.join("/");
    const file = this.files[this.open];
    let fault = "";
    if (parts.some((part) => !part || part.startsWith("."))) {
      fault = "A name cannot be empty or start with a dot.";
    } else if (this.files.some((other) => other !== file && other.name === name)) {
      fault = `There is a file ${typed} already.`;
    } else {
      file.name = name;
      this.onChange();
    }
    this.show(this.open);
    say("name-fault", fault);
  }
}
