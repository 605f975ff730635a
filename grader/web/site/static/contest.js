// Keeps a contest's pages current: the parts marked `data-part`, and the board.
"use strict";

/* global readClock, refresh, say, showConnection, showLocalTimes */

/** @typedef {{order: [number, number][], markup: Record<string, string>}} Rows */

/** @type {Rows | null} What the judge last said of the board. */
let boardRows = null;

/** @param {Set<string>} [changed] The teams whose cells to write anew, if not all. */
function drawRows(changed) {
  const body = document.querySelector("#board tbody");
  const board = document.getElementById("board");
  if (!body || !board || !boardRows) return;
  const { order, markup } = boardRows;
  const old = new Map([...body.children].map((row) => [row.getAttribute("data-team"), row]));
  const rows = order.map(([id, rank]) => {
    const team = String(id);
    const row = old.get(team) || document.createElement("tr");
    if (!changed || changed.has(team) || !old.has(team)) {
      row.innerHTML = `<td class="rank"></td>${markup[team]}`;
      row.setAttribute("data-team", team);
      row.classList.toggle("own", team === board.dataset.own);
    }
    row.children[0].textContent = rank > 0 ? String(rank) : "";
    return row;
  });
  body.replaceChildren(...rows);
}

/**
 * Replaces `part`, and keeps what is being typed in it.
 * @param {Element} part
 * @param {Element} fresh
 */
function replaceKeepingText(part, fresh) {
  const fields = [...part.querySelectorAll("textarea"), ...part.querySelectorAll("select")];
  const focused = document.activeElement;
  const scrolled = (part.querySelector("ul") || { scrollTop: 0 }).scrollTop;
  part.replaceWith(fresh);
  const list = fresh.querySelector("ul");
  if (scrolled && list) list.scrollTo(0, scrolled);
  for (const field of fields) {
    const twin = field.id ? document.getElementById(field.id) : null;
    if (twin instanceof HTMLSelectElement) twin.value = field.value;
    if (!(field instanceof HTMLTextAreaElement)) continue;
    const typed = field.value !== field.defaultValue || field.hasAttribute("data-unsent");
    if (!typed && field !== focused) continue;
    const question = field.closest(".clarification");
    if (twin instanceof HTMLTextAreaElement) {
      // An answer keeps its form, whose version says which earlier answer its writer knew of.
      if (question && twin.form && field.form) twin.form.replaceWith(field.form);
      else twin.replaceWith(field);
    } else if (question && typed) {
      // Another juror has answered it, so this page no longer lists it.
      fresh.prepend(question);
    }
    const details = field.closest("details");
    if (details) details.open = true;
    if (field === focused) field.focus({ preventScroll: true });
  }
}

/** Puts in the parts as the judge now has them. False if it could not be reached. */
async function loadParts() {
  const bar = document.getElementById("contest-bar");
  const source = (bar && bar.dataset.source) || "";
  const text = await fetch(source || location.href)
    .then((reply) => (reply.ok ? reply.text() : ""))
    .catch(() => "");
  const page = new DOMParser().parseFromString(text, "text/html");
  const freshBar = page.getElementById("contest-bar");
  if (!freshBar) return false;
  showLocalTimes(page);
  const newsOf = () => (document.getElementById("news") || { textContent: "" }).textContent || "";
  const known = newsOf();
  freshBar.dataset.source = source;
  for (const part of document.querySelectorAll("[data-part]")) {
    const fresh = page.getElementById(part.id);
    // The board stays on the page of rows that is being followed.
    if (fresh && fresh.dataset.follow === (part.getAttribute("data-follow") || undefined)) {
      replaceKeepingText(part, fresh);
    }
  }
  if (newsOf() !== known) say("contest-news", newsOf());
  readClock();
  drawRows();
  const live = page.getElementById("live");
  return !live || live.isEqualNode(document.getElementById("live")) || refresh();
}

/** One load at a time, so that an older page never replaces a newer one. */
let lastLoad = Promise.resolve(true);
function loadPartsInTurn() {
  return (lastLoad = lastLoad.then(loadParts));
}

/** Marks a message as read without leaving the page, here and in the browser's other tabs. */
function markReadInPlace() {
  const tabs = new BroadcastChannel("clarifications read");
  tabs.addEventListener("message", loadPartsInTurn);
  document.addEventListener("submit", async (event) => {
    const button = event.submitter;
    if (!(button instanceof HTMLButtonElement) || !button.form || !button.closest("#news")) return;
    event.preventDefault();
    const body = new URLSearchParams({ ids: button.value });
    await fetch(button.form.action, { method: "POST", body }).catch(() => null);
    tabs.postMessage("");
    showConnection(await loadPartsInTurn());
  });
}

/** @param {string} url */
function followContest(url) {
  /** @type {EventSource | null} */
  let events = null;
  let wanted = "";
  let loading = false;
  const shown = () => (document.getElementById("contest-bar") || document.body).dataset.state;
  const catchUp = async () => {
    if (loading || wanted === shown()) return;
    loading = true;
    const aim = wanted;
    const loaded = await loadPartsInTurn();
    // At most one load a second, however quickly verdicts come.
    setTimeout(() => {
      loading = false;
      if (!loaded || wanted !== aim) catchUp();
    }, 1000);
  };
  // A browser has six connections for a site, so a tab that is out of sight gives its own up.
  const connect = () => {
    if (events) events.close();
    if (document.hidden) return;
    const source = (events = new EventSource(url));
    source.addEventListener("open", () => showConnection(true));
    source.addEventListener("state", (event) => {
      wanted = event.data;
      catchUp();
    });
    source.addEventListener("rows", (event) => {
      /** @type {Rows} */
      const { order, markup } = JSON.parse(event.data);
      boardRows = { order, markup: { ...(boardRows && boardRows.markup), ...markup } };
      drawRows(new Set(Object.keys(markup)));
    });
    source.addEventListener("error", () => {
      setTimeout(() => source === events && source.readyState !== source.OPEN && retry(), 3000);
    });
  };
  const retry = () => {
    showConnection(document.hidden);
    connect();
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}

const contestBar = document.getElementById("contest-bar");
const followedBoard = document.getElementById("board");
if (contestBar) {
  markReadInPlace();
  followContest(`${contestBar.dataset.events}${followedBoard ? followedBoard.dataset.follow : ""}`);
}
