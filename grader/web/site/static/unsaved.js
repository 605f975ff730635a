// What was typed into a refused form is shown to its author when the answer has no field that
// holds it: someone has removed what the form was about, or the author had to log in again.
"use strict";

/**
 * @typedef {{name: string, label: string, text: string}} TypedValue
 * @typedef {{page: string, values: TypedValue[], waitsForLogin?: boolean}} SentForm
 */

/** @param {ParentNode} root */
function fieldsIn(root) {
  return /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll("input, textarea")]);
}

/**
 * Keeps in this tab what is typed into each form that is sent. `earlier` was typed on the page
 * before this one, which showed the form again or asked for its confirmation.
 * @param {TypedValue[]} earlier
 */
function keepSentForms(earlier) {
  const first = new Map(fieldsIn(document).map((field) => [field, field.value]));
  /** @param {HTMLInputElement} field */
  const typedIn = (field) => {
    const [name, text] = [field.name, field.value.trim()];
    const isChanged = field.value !== (first.has(field) ? first.get(field) : field.defaultValue);
    if (!isChanged) return earlier.filter((one) => one.name === name && one.text === text);
    if (!text || !["text", "textarea", "number", "datetime-local"].includes(field.type)) return [];
    const label = field.labels && field.labels[0] && field.labels[0].firstChild;
    const words = (label && label.textContent) || name;
    return [{ name, label: words.replace(/[(;].*/s, "").trim(), text }];
  };
  addEventListener("submit", ({ target, defaultPrevented }) => {
    if (defaultPrevented || !(target instanceof HTMLFormElement)) return;
    if (target.getAttribute("method") !== "post" || target.matches("[action='/logout']")) return;
    const values = fieldsIn(target).flatMap(typedIn);
    const sent = { page: location.pathname + location.search, values };
    try {
      sessionStorage.setItem("sent form", JSON.stringify(sent));
    } catch {
      // It is too large to keep, and is sent all the same.
    }
  });
}

/** @param {TypedValue[]} values */
function showUnsaved(values) {
  const box = document.createElement("section");
  Object.assign(box, { id: "unsaved", className: "card stack" });
  box.innerHTML = "<h2>What you typed was not saved</h2><p>Copy what you still need.</p>";
  for (const { label, text } of values) {
    const field = document.createElement("textarea");
    const rows = Math.min(text.split("\n").length + Math.floor(text.length / 80), 12);
    Object.assign(field, { value: text, readOnly: true, rows });
    box.appendChild(document.createElement("label")).append(label, field);
  }
  const cause = document.querySelector("main > .narrow, main > [role=alert]");
  if (cause) cause.after(box);
  else document.getElementsByTagName("main")[0].prepend(box);
}

function followSentForm() {
  /** @type {?SentForm} */
  const sent = JSON.parse(sessionStorage.getItem("sent form") || "null");
  const isRefused = document.querySelector("main[data-refused]") !== null;
  if (!document.querySelector(".me")) {
    // site.js clears it if someone else logs in.
    const next = fieldsIn(document).find((field) => field.name === "next");
    if (!sent || !isRefused) return;
    if (next) next.value = sent.page;
    sessionStorage.setItem("sent form", JSON.stringify({ ...sent, waitsForLogin: true }));
    return;
  }
  sessionStorage.removeItem("sent form");
  const values = sent ? sent.values : [];
  const held = new Set(fieldsIn(document).map((field) => field.value.trim()));
  const hasWaited = sent && sent.waitsForLogin;
  const lost = values.filter(({ text }) => hasWaited || (isRefused && !held.has(text)));
  if (lost.length) showUnsaved(lost);
  keepSentForms(values);
}

// In a learning platform's frame, a browser may refuse all storage.
if (window === window.top) followSentForm();
