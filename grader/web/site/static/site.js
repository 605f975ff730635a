// Comforts only: every page works without this file.
"use strict";

/**
 * @typedef {{name: string, verdict: string}} TestResult
 * @typedef {{stage: string, done: number, total: number, test: ?TestResult}} Progress
 * @typedef {{status: string, searching: boolean}} StoredReport
 * @typedef {{left: string, right: string, display: boolean}} Delimiter
 * @typedef {object} Katex What KaTeX adds to the window, on pages that load it.
 * @property {{render(tex: string, into: Element, options: object): void}} [katex]
 * @property {(root: Element, options: {delimiters: Delimiter[]}) => void} [renderMathInElement]
 */

/**
 * Puts `text` in the element with this id, if the page has one.
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  const element = document.getElementById(id);
  if (element) element.textContent = text;
}

/** @param {ParentNode} root */
function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    time.title = time.dateTime;
    time.textContent = new Date(time.dateTime).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
  }
}

/**
 * A form that names its course's zone holds times in it. In any other the server reads and writes
 * UTC, and the user sees and types local time.
 */
function editInLocalTime() {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const input of document.querySelectorAll("input")) {
    if (input.name === "time_zone" && input.list) {
      if (!input.value) input.value = own;
      /** @type {string[]} Debian's TypeScript does not know this function yet. */
      const zones = /** @type {any} */ (Intl).supportedValuesOf("timeZone");
      input.list.append(...zones.map((zone) => new Option(zone)));
    }
    if (input.type !== "datetime-local" || !input.form || input.form.time_zone) continue;
    if (input.defaultValue) {
      const instant = new Date(`${input.defaultValue}Z`);
      input.valueAsNumber = instant.getTime() - instant.getTimezoneOffset() * 60000;
    }
    input.form.addEventListener("formdata", (event) => {
      if (!input.value) return;
      event.formData.set(input.name, new Date(input.value).toISOString().slice(0, 16));
    });
  }
  for (const zone of document.querySelectorAll(".zone")) {
    const form = zone.closest("form");
    if (!form || !form.time_zone) zone.textContent = own;
    else if (zone.textContent !== own) zone.append(`, the course's zone; yours is ${own}`);
  }
}

function renderMaths() {
  const { katex, renderMathInElement } = /** @type {Window & Katex} */ (window);
  if (!katex || !renderMathInElement) return;
  const options = { throwOnError: false, maxSize: 50 };
  for (const formula of document.querySelectorAll("x-equation")) {
    const displayMode = formula.getAttribute("type") === "display";
    katex.render(formula.textContent || "", formula, { ...options, displayMode });
  }
  const delimiters = [
    { left: "$$$$$$", right: "$$$$$$", display: true },
    { left: "$$$", right: "$$$", display: false },
    { left: "$$", right: "$$", display: true },
    { left: "$", right: "$", display: false },
    { left: "\\[", right: "\\]", display: true },
    { left: "\\(", right: "\\)", display: false },
  ];
  for (const text of document.querySelectorAll("[data-delimited-maths]")) {
    renderMathInElement(text, { ...options, delimiters });
  }
}

/** @param {Element} code */
async function copy(code) {
  try {
    await navigator.clipboard.writeText(code.textContent || "");
  } catch {
    // A site on plain HTTP, as in a classroom, has no clipboard API.
    const selection = getSelection();
    if (selection) selection.selectAllChildren(code);
    document.execCommand("copy");
  }
}

function addCopyButtons() {
  for (const figure of document.querySelectorAll(".copyable")) {
    const code = figure.querySelector("code");
    const caption = figure.querySelector("figcaption");
    if (!code || !caption) continue;
    const button = document.createElement("button");
    Object.assign(button, { type: "button", className: "plain", textContent: "Copy" });
    button.addEventListener("click", async () => {
      await copy(code);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    });
    caption.append(button);
  }
}

/**
 * Unsaved drafts wait in this tab for their author to log in again, and for nobody else. When the
 * user logs out or another logs in, the browser's other tabs stop showing their pages.
 */
function followLogins() {
  const user = (document.querySelector(".me") || { textContent: "" }).textContent;
  if (!user) return;
  if (sessionStorage.getItem("user") !== user) sessionStorage.clear();
  sessionStorage.setItem("user", user);
  localStorage.setItem("user", user);
  document.addEventListener("submit", ({ target }) => {
    if (!(target instanceof Element && target.matches("[action='/logout']"))) return;
    sessionStorage.clear();
    localStorage.removeItem("user");
  });
  const leave = () => {
    if (localStorage.getItem("user") === user) return;
    sessionStorage.clear();
    // A reload could arrive before the session has ended, and show the page again.
    const main = document.createElement("main");
    main.innerHTML = '<h1>Logged out</h1><p>You have logged out. <a>Log in again</a></p>';
    main.getElementsByTagName("a")[0].href = location.pathname;
    document.body.replaceChildren(main);
    document.title = "Logged out · Grader";
  };
  addEventListener("storage", leave);
  addEventListener("pageshow", (event) => event.persisted && leave());
}

/** Asks the question in `data-confirm`, of the button or else of its form, before that is sent. */
function confirmForms() {
  const ask = (/** @type {SubmitEvent} */ event) => {
    const sender = event.submitter || event.target;
    const asker = sender instanceof Element ? sender.closest("[data-confirm]") : null;
    if (!asker || confirm(asker.getAttribute("data-confirm") || "")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("submit", ask, { capture: true });
}

/** Someone who goes Back to a form and sends it means it anew, as on a freshly loaded page. */
function renewFormIds() {
  for (const input of document.querySelectorAll("input")) {
    if (input.name !== "form_id") continue;
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    input.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }
}

/** @param {boolean} reached */
function showConnection(reached) {
  const note = document.getElementById("connection");
  if (note) note.hidden = reached;
}

/**
 * Replaces `part`, and keeps what the reader has opened or focused in it.
 * @param {Element} part
 * @param {Element} fresh
 */
function replaceSteadily(part, fresh) {
  /** @param {Element} element */
  const twinOf = (element) =>
    [...fresh.querySelectorAll(element.tagName)].find(
      (other) => other.className === element.className && labelOf(other) === labelOf(element),
    );
  /** @param {Element} element */
  const labelOf = (element) =>
    element.matches(".scroll") ? "" : (element.querySelector("summary") || element).textContent;
  for (const details of part.querySelectorAll("details")) {
    const twin = twinOf(details);
    if (twin) twin.toggleAttribute("open", details.open);
  }
  if (fresh.isEqualNode(part)) return;
  const focused = part.querySelector(":focus");
  const heir = focused && twinOf(focused);
  part.replaceWith(fresh);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Puts in the live parts of the page as the server now has them. False if that failed.
 * @returns {Promise<boolean>}
 */
async function refresh() {
  const text = await fetch(location.href)
    .then((reply) => (reply.status < 500 ? reply.text() : ""))
    .catch(() => "");
  showConnection(text !== "");
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.getElementById("live")) {
    // The judge answers with something else, such as its log-in page.
    if (page.querySelector("[action^='/login']")) location.reload();
    return false;
  }
  showLocalTimes(page);
  const marks = (/** @type {Document} */ root) => root.querySelectorAll("#sources mark").length;
  for (const id of marks(page) === marks(document) ? ["live"] : ["live", "sources"]) {
    const [part, fresh] = [document.getElementById(id), page.getElementById(id)];
    if (part && fresh) replaceSteadily(part, fresh);
  }
  const progress = document.getElementById("progress");
  if (progress && !page.getElementById("progress")) progress.remove();
  document.title = page.title;
  say("announcer", page.title);
  document.dispatchEvent(new Event("refreshed"));
  return true;
}

/** @param {Progress} step */
function showProgress(step) {
  const bar = document.querySelector("#progress progress");
  const strip = document.querySelector("#progress .strip");
  if (!bar || !strip) return;
  /** @type {Record<string, string>} */
  const names = { generating: "Making the tests", compiling: "Compiling", testing: "Testing" };
  const count = step.total > 0 ? `: ${step.done} of ${step.total}` : "…";
  say("stage", names[step.stage] + count);
  Object.assign(bar, { max: Math.max(step.total, 1), value: step.done });
  if (step.stage === "compiling") strip.replaceChildren();
  if (!step.test) return;
  const mark = document.createElement("i");
  Object.assign(mark, { className: step.test.verdict.toLowerCase(), title: step.test.name });
  strip.append(mark);
}

/** @param {string} url */
function followGrading(url) {
  const events = new EventSource(url);
  // One refresh at a time, so that an older page never replaces a newer one.
  let refreshed = Promise.resolve(true);
  const startOver = () => {
    events.close();
    setTimeout(() => refresh().then(() => followGrading(url)), 2000);
  };
  events.addEventListener("progress", (event) => showProgress(JSON.parse(event.data)));
  events.addEventListener("report", (event) => {
    /** @type {StoredReport} */
    const report = JSON.parse(event.data);
    if (report.status === "running") say("stage", "Being graded");
    refreshed = refreshed.then(refresh);
    if (report.status !== "done" || report.searching) return;
    events.close();
    refreshed.then((shown) => shown || startOver());
  });
  events.addEventListener("error", startOver);
}

async function poll() {
  if (!document.querySelector("[data-poll]")) return;
  const typing = document.querySelector("#live :is(input, select):focus");
  if (!document.hidden && !typing) await refresh();
  setTimeout(poll, 1000);
}

/** A browser cannot tell how far a zip has got, since its size is not known until it ends. */
function followReportsZip() {
  const link = document.getElementById("reports-zip");
  if (!link) return;
  let timer = 0;
  /** @param {number} patience How many more times to look for one that has not begun. */
  const look = async (patience) => {
    /** @type {?{done: number, total: number}} */
    const zip = await fetch("/reports-progress")
      .then((reply) => (reply.ok ? reply.json() : null))
      .catch(() => null);
    say("reports-progress", zip ? `Making the zip: ${zip.done} of ${zip.total} students` : "");
    clearTimeout(timer);
    if (zip || patience > 0) timer = setTimeout(look, 1000, zip ? 0 : patience - 1);
  };
  link.addEventListener("click", () => (timer = setTimeout(look, 500, 5)));
}

showLocalTimes(document);
editInLocalTime();
renderMaths();
addCopyButtons();
confirmForms();
addEventListener("pageshow", (event) => event.persisted && renewFormIds());
followLogins();
followReportsZip();
setTimeout(poll, 1000);
const followed = document.getElementById("live");
if (followed && followed.dataset.events) followGrading(followed.dataset.events);
