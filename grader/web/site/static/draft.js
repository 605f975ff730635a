// The judge keeps a draft and its earlier versions. Until it has a text, this tab's storage does.
/* exported Draft */
"use strict";

/** @typedef {{name: string, source: string}} Tab */
/** @typedef {{source: string, language: string, files?: Tab[], name?: string}} Code */

/**
 * All of it as one text, to be compared or shown. Empty if nothing has been written.
 * @param {Code} code
 */
function textOf({ source, files = [] }) {
  if (!files.some((file) => file.source.trim())) return source.trim() && source;
  return files.map((file) => `──── ${file.name}\n${file.source}`).join("\n");
}

/**
 * @param {FormData} body
 * @param {Code} code
 */
function putCode(body, { source, language, files = [] }) {
  for (const name of ["source", "files"]) body.delete(name);
  body.set("language", language);
  if (files.length) body.set("files", JSON.stringify(files));
  else body.set("source", source);
}

const unreachable = "The judge cannot be reached. Your code is still here: send it again soon.";

/** An answer that is no success. Its message is for the student. */
class Refusal extends Error {}

/**
 * Posts a form, or gets the address if there is none. Throws a Refusal unless the judge takes it.
 * @param {string} url
 * @param {?FormData} body
 * @param {boolean} keepalive Whether it should outlive the page.
 */
async function ask(url, body = null, keepalive = false) {
  let reply;
  let text;
  try {
    reply = await fetch(url, { method: body ? "POST" : "GET", body, keepalive });
    text = await reply.text();
  } catch {
    throw new Refusal(unreachable);
  }
  if (new URL(reply.url).pathname === "/login") {
    throw new Refusal("Your session has ended. Reload this page and log in: your code is kept.");
  }
  if (reply.ok) return { url: reply.url, text };
  const cause = new DOMParser().parseFromString(text, "text/html").querySelector("[role=alert]");
  throw new Refusal((cause && cause.textContent) || unreachable);
}

/**
 * What the judge does not have yet.
 * @typedef {object} Unsaved
 * @property {number} version The one that `code` started from.
 * @property {?Code} code What is in the editor.
 * @property {Code[]} aside Texts that were replaced, and belong among the earlier versions.
 */

class Draft {
  /**
   * @param {HTMLFormElement} form
   * @param {(other: Code, why: string) => void} onClash Gets the text that is not on the screen.
   */
  constructor(form, onClash) {
    this.url = `${form.dataset.problem}/draft`;
    this.author = form.author.value;
    this.key = `unsaved ${form.dataset.problem}`;
    this.onClash = onClash;
    const version = Number(form.version.value);
    /** @type {Unsaved} */
    this.unsaved = JSON.parse(sessionStorage.getItem(this.key) || "null") || { aside: [] };
    /** What this tab held from before, if the draft has been saved since. */
    this.outdated = this.unsaved.version === version ? null : this.unsaved.code;
    if (this.outdated) this.setAside();
    this.unsaved.version = version;
    this.continues = false;
    this.timer = 0;
    this.failed = false;
    this.saving = Promise.resolve();
    addEventListener("blur", () => this.save());
    addEventListener("save-draft", () => this.save());
    addEventListener("pagehide", () => this.send(true));
    addEventListener("beforeunload", (event) => {
      // A request that outlives its page may hold 64 KiB.
      const tooLarge = new Blob([JSON.stringify(this.unsaved)]).size > 60000;
      if (this.failed || tooLarge) event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
  }

  /** @param {Code} code */
  change(code) {
    this.unsaved.code = code;
    this.tell("");
    this.timer = this.timer || setTimeout(() => this.save(), 3000);
    this.remember();
  }

  /** Keeps the present text as an earlier version, since another is about to replace it. */
  setAside() {
    const { code, aside } = this.unsaved;
    if (code && textOf(code)) aside.push(code);
    this.unsaved.code = null;
    this.continues = false;
  }

  remember() {
    const { code, aside } = this.unsaved;
    if (!document.getElementById("submit") || !(code || aside.length)) {
      sessionStorage.removeItem(this.key);
    } else {
      sessionStorage.setItem(this.key, JSON.stringify(this.unsaved));
    }
  }

  /** One at a time, so that each starts from the version that the last one made. */
  save() {
    clearTimeout(this.timer);
    this.timer = 0;
    return (this.saving = this.saving.then(() => this.send(false)));
  }

  /** @param {boolean} leaving */
  async send(leaving) {
    const { code, aside } = this.unsaved;
    if (!code && !aside.length) return;
    const sent = await Promise.allSettled([
      ...aside.map((old) => this.sendAside(old, leaving)),
      code && this.sendCurrent(code, leaving),
    ]);
    this.remember();
    if (sent.every(({ status }) => status === "fulfilled")) {
      this.failed = false;
      if (!this.unsaved.code) this.tell("Draft saved");
    } else {
      this.failed = !leaving;
      this.tell("Draft kept in this tab only");
      this.timer = this.timer || setTimeout(() => this.save(), 10000);
    }
  }

  /**
   * @param {Code} code
   * @param {boolean} leaving
   */
  async sendAside(code, leaving) {
    const { version } = await this.post(code, "aside", leaving);
    this.unsaved.aside = this.unsaved.aside.filter((other) => other !== code);
    if (!version || code !== this.outdated) return;
    this.onClash(code, "This is your newest saved code. This tab held other code, which is kept.");
  }

  /**
   * @param {Code} code
   * @param {boolean} leaving
   */
  async sendCurrent(code, leaving) {
    const how = this.continues ? "continued" : "fresh";
    this.continues = true;
    try {
      const { version, clash } = await this.post(code, how, leaving);
      this.unsaved.version = version;
      if (this.unsaved.code === code) this.unsaved.code = null;
      if (clash) this.onClash(clash, "Another tab or device saved other code. Both are kept.");
    } catch (error) {
      this.continues = false;
      throw error;
    }
  }

  /**
   * @param {Code} code
   * @param {string} how
   * @param {boolean} leaving
   * @returns {Promise<{version: number, clash: ?Code}>}
   */
  async post(code, how, leaving) {
    const body = new FormData();
    putCode(body, code);
    body.set("author", this.author);
    body.set("version", String(this.unsaved.version));
    return JSON.parse((await ask(`${this.url}?save=${how}`, body, leaving)).text);
  }

  /** @returns {Promise<(Code & {saved_at: ?string})[]>} Newest first. */
  async versions() {
    await this.save();
    return JSON.parse((await ask(`${this.url}s`)).text);
  }

  /** @param {string} text */
  tell(text) {
    const label = document.getElementById("saved");
    if (label) label.textContent = text;
  }
}
