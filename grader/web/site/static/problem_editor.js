// Comforts for the page on which a problem is made and changed. It works without them.
"use strict";
/* global renderMaths */

/** @param {HTMLFormElement} form */
function previewStatement(form) {
  const text = form.querySelector("textarea[name=statement]");
  const chooser = form.querySelector("input[name=pictures]");
  if (!(text instanceof HTMLTextAreaElement && chooser instanceof HTMLInputElement)) return;
  /** @type {Map<string, string>} The pictures that are chosen and not yet saved, by name. */
  const chosen = new Map();
  let turn = 0;
  const show = async (/** @type {number} */ mine) => {
    if (mine !== turn) return;
    const body = new URLSearchParams({ statement: text.value });
    if (form.base) body.set("base", form.base.value);
    const html = await fetch(form.dataset.preview || "", { method: "POST", body })
      .then((reply) => reply.text())
      .catch(() => "");
    const page = new DOMParser().parseFromString(html, "text/html");
    const fresh = page.querySelector(".statement > div");
    const preview = document.getElementById("preview");
    if (!fresh || !preview || mine !== turn) return;
    for (const image of fresh.querySelectorAll("img")) {
      const name = (image.getAttribute("src") || "").split("/").pop() || "";
      const data = chosen.get(decodeURIComponent(name));
      if (data) image.src = data;
    }
    preview.replaceChildren(fresh);
    renderMaths();
  };
  const showSoon = () => setTimeout(show, 300, ++turn);
  text.addEventListener("input", showSoon);
  // Choosing again would otherwise drop the pictures that the statement shows already.
  const all = new DataTransfer();
  chooser.addEventListener("change", () => {
    for (const file of chooser.files || []) {
      all.items.add(file);
      const link = encodeURIComponent(file.name).replace(/\(/g, "%28").replace(/\)/g, "%29");
      if (!text.value.includes(`(${link})`)) text.value += `\n\n![A picture](${link})\n`;
      const reader = new FileReader();
      reader.addEventListener("load", () => {
        chosen.set(file.name, String(reader.result));
        showSoon();
      });
      reader.readAsDataURL(file);
    }
    const copy = new DataTransfer();
    for (const file of all.files) copy.items.add(file);
    chooser.files = copy.files;
  });
}

/** @param {HTMLFormElement} form */
function offerMoreTests(form) {
  const button = document.getElementById("another");
  if (!button) return;
  button.hidden = false;
  button.addEventListener("click", () => {
    const rows = form.querySelectorAll(".test.new");
    const row = /** @type {Element} */ (rows[0].cloneNode(true));
    for (const field of row.querySelectorAll("[name]")) {
      field.setAttribute("name", (field.getAttribute("name") || "").replace("0", `${rows.length}`));
      if (field instanceof HTMLTextAreaElement) field.value = "";
      if (field instanceof HTMLInputElement) field.checked = false;
    }
    rows[rows.length - 1].after(row);
    row.getElementsByTagName("textarea")[0].focus();
    // A form may have only so many fields.
    button.hidden = rows.length >= 40;
  });
}

/**
 * Asks before typed changes are left. With none, it follows a version that the checks have added.
 * @param {HTMLFormElement} form
 */
function keepTyped(form) {
  let unsaved = form.hasAttribute("data-unsaved");
  form.addEventListener("input", () => (unsaved = true));
  form.addEventListener("submit", () => (unsaved = false));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  document.addEventListener("refreshed", () => {
    const live = document.getElementById("live");
    if (live && !unsaved && live.dataset.latest !== form.base.value) location.reload();
  });
}

const problemForm = document.getElementById("problem");
if (problemForm instanceof HTMLFormElement) {
  previewStatement(problemForm);
  offerMoreTests(problemForm);
  keepTyped(problemForm);
}
