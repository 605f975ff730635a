// Keys and clicks for the marking page, which also works without them.
"use strict";

/** @param {string} id */
function markingInput(id) {
  return /** @type {?HTMLInputElement} */ (document.getElementById(id));
}

/** @param {string} id */
function pressControl(id) {
  const control = document.getElementById(id);
  if (control) control.click();
}

/** @param {?HTMLInputElement} [input] */
function enterField(input) {
  if (!input) return;
  input.focus({ preventScroll: true });
  input.select();
}

/** @param {HTMLFormElement} form */
function addMarkingKeys(form) {
  const marks = [...form.querySelectorAll("input")].filter((input) => input.matches(".mark"));
  enterField(marks.find((mark) => !mark.value) || marks[0]);
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (target.matches("#comment, select")) {
      if (key === "Escape") enterField(marks[0]);
      return;
    }
    const at = marks.findIndex((mark) => mark === target);
    const tick = [...form.querySelectorAll("input")].find((input) => input.dataset.key === key);
    /** @type {Record<string, () => void>} */
    const keys = {
      n: () => pressControl("next"),
      p: () => pressControl("previous"),
      "/": () => enterField(markingInput("comment")),
    };
    if (tick) keys[key] = () => tick.click();
    if (at >= 0) {
      keys.Enter = () => (marks[at + 1] ? enterField(marks[at + 1]) : pressControl("next"));
      keys.m = () => {
        marks[at].value = marks[at].max;
        enterField(marks[at + 1]);
      };
    }
    if (!(key in keys)) return;
    event.preventDefault();
    // A key that is held down must not run through the class.
    if (!event.repeat) keys[key]();
  });
  const help = document.getElementById("keys");
  if (help) help.hidden = false;
}

/** @param {HTMLElement} source */
function commentByLineNumbers(source) {
  const numbers = source.querySelector(".numbers");
  const [line, place] = [markingInput("line"), markingInput("place")];
  if (!numbers || !line || !place) return;
  const all = (numbers.textContent || "").split("\n");
  numbers.replaceChildren();
  for (const number of all) {
    const span = document.createElement("span");
    span.textContent = number;
    span.addEventListener("click", () => {
      for (const other of document.querySelectorAll(".numbers .chosen")) other.className = "";
      span.className = "chosen";
      line.value = number;
      place.value = source.dataset.place || "";
      enterField(markingInput("comment"));
    });
    numbers.append(span, "\n");
  }
}

/** @param {HTMLFormElement} form */
function guardUnsavedMarks(form) {
  const state = () => JSON.stringify([...new FormData(form)].filter(([key]) => key !== "form_id"));
  let saved = state();
  form.addEventListener("submit", () => (saved = state()));
  addEventListener("beforeunload", (event) => {
    if (state() !== saved) event.preventDefault();
  });
}

const markingForm = document.forms.namedItem("marking");
if (markingForm) {
  addMarkingKeys(markingForm);
  guardUnsavedMarks(markingForm);
  for (const source of document.querySelectorAll("div")) {
    if (source.dataset.place) commentByLineNumbers(source);
  }
}
