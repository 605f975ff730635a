// The text box of a problem's page: CodeMirror, or a plain one for whoever prefers that.
/* global CodeMirror, loadSyntax */
/* exported Editor */
"use strict";

/** The <textarea> always holds the text that is on the screen. */
class Editor {
  /**
   * @param {HTMLTextAreaElement} box
   * @param {HTMLSelectElement} languages
   * @param {() => void} onChange
   */
  constructor(box, languages, onChange) {
    this.box = box;
    this.languages = languages;
    this.onChange = onChange;
    /** @type {?CodeMirror.EditorFromTextArea} */
    this.rich = null;
    this.name = "";
    this.isComposing = false;
    this.readAt = 0;
    /** @type {WeakMap<Tab, CodeMirror.Doc>} */
    this.docs = new WeakMap();
    box.addEventListener("input", onChange);
    languages.addEventListener("change", () => {
      this.followLanguage();
      onChange();
    });
    const help = document.getElementById("editor-help");
    const toggle = document.getElementById("plain");
    if (!help || !toggle || typeof CodeMirror === "undefined") return;
    const choose = (/** @type {boolean} */ plain) => {
      toggle.textContent = plain ? "Use the code editor" : "Use a plain text box";
      if (this.rich) this.rich.toTextArea();
      this.docs = new WeakMap();
      this.rich = plain ? null : this.makeRich();
      this.followLanguage();
    };
    toggle.addEventListener("click", () => {
      choose(this.rich !== null);
      localStorage.setItem("editor", this.rich ? "rich" : "plain");
    });
    help.hidden = false;
    choose(localStorage.getItem("editor") === "plain");
  }

  makeRich() {
    let tabLeaves = false;
    const rich = CodeMirror.fromTextArea(this.box, {
      theme: "site",
      lineNumbers: true,
      indentUnit: 4,
      // Screen readers and phones can read and select this, unlike the default hidden box.
      inputStyle: "contenteditable",
      screenReaderLabel: "Source",
      spellcheck: false,
      extraKeys: {
        Tab: (editor) => {
          const insert = this.isMakefile ? "insertTab" : "insertSoftTab";
          editor.execCommand(editor.somethingSelected() ? "indentMore" : insert);
        },
        "Shift-Tab": "indentLess",
      },
    });
    rich.on("keydown", (_, event) => {
      if (event.key === "Tab") Object.assign(event, { codemirrorIgnore: tabLeaves });
      if (event.key !== "Shift") tabLeaves = event.key === "Escape";
    });
    // A phone's keyboard sends no Backspace key, so the change itself is looked at.
    rich.on("beforeChange", (_, change) => {
      const { from, to, text, origin } = change;
      const cursor = rich.getCursor();
      const isBackspace =
        /^\+(delete|input)$/.test(origin || "") && text.join("\n") === "" &&
        !rich.somethingSelected() && from.line === to.line && from.ch + 1 === to.ch &&
        cursor.line === to.line && cursor.ch === to.ch;
      if (!isBackspace || !/^ +$/.test(rich.getLine(to.line).slice(0, to.ch))) return;
      if (change.update) change.update({ line: from.line, ch: from.ch - (from.ch % 4) }, to);
    });
    rich.on("change", () => {
      rich.save();
      this.onChange();
    });
    const field = rich.getInputField();
    field.addEventListener("compositionstart", () => (this.isComposing = true));
    field.addEventListener("compositionend", () => {
      this.isComposing = false;
      this.readAt = Date.now() + 120;
    });
    return rich;
  }

  /** Ends a word that a phone's keyboard is composing, which CodeMirror reads 80 ms later. */
  async settle() {
    if (this.rich && this.isComposing) this.rich.getInputField().blur();
    const wait = this.readAt - Date.now();
    if (wait > 0) await new Promise((done) => setTimeout(done, wait));
  }

  /** @param {number} number Counted from 1. */
  goToLine(number) {
    const lines = this.box.value.split("\n");
    const line = Math.min(number, lines.length) - 1;
    const ch = lines[line].search(/\S|$/);
    if (this.rich) {
      this.rich.setCursor({ line, ch });
      this.rich.addLineClass(line, "background", "marked-line");
      this.rich.scrollIntoView({ line, ch }, 100);
    } else {
      const at = lines.slice(0, line).reduce((sum, text) => sum + text.length + 1, ch);
      this.box.setSelectionRange(at, at);
    }
    this.focus();
  }

  get isMakefile() {
    return /makefile$|\.mk$/i.test(this.name);
  }

  async followLanguage() {
    const chosen = this.languages.selectedOptions[0];
    if (!this.rich || !chosen) return;
    const syntax = await loadSyntax(chosen.dataset.extension || "");
    if (!this.rich || !chosen.selected) return;
    const isCode = !this.isMakefile && !/\.(md|txt|csv|xml)$/i.test(this.name);
    this.rich.setOption("mode", isCode ? syntax : "text/plain");
    this.rich.setOption("indentWithTabs", this.isMakefile);
  }

  /** @param {string} language */
  set language(language) {
    for (const option of this.languages.options) {
      if (option.value === language) option.selected = true;
    }
  }

  /**
   * Each file has an undo history of its own, so that no undo puts one's text into another.
   * @param {Tab} file
   */
  show(file) {
    this.name = file.name;
    this.box.value = file.source;
    if (!this.rich) return;
    let doc = this.docs.get(file);
    if (!doc || doc.getValue() !== file.source) doc = CodeMirror.Doc(file.source);
    this.docs.set(file, doc);
    if (doc !== this.rich.getDoc()) this.rich.swapDoc(doc);
    this.followLanguage();
  }

  focus() {
    (this.rich || this.box).focus();
  }
}
