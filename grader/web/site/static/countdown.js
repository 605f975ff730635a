// Shows the time that is left in a contest or an exam, by the judge's clock.
"use strict";

/** How far the judge's clock is ahead of this computer's. */
let clockSkew = 0;

/** Call it whenever the page's `.countdown` is new. */
function readClock() {
  const clock = document.querySelector(".countdown");
  if (clock) clockSkew = Date.parse(clock.getAttribute("data-now") || "") - Date.now();
  showCountdown();
}

/** @param {Element} clock */
function secondsLeft(clock) {
  const until = Date.parse(clock.getAttribute("data-until") || "");
  return Math.max(0, Math.ceil((until - clockSkew - Date.now()) / 1000));
}

function showCountdown() {
  const clock = document.querySelector(".countdown");
  const figure = clock && clock.querySelector("b");
  if (!clock || !figure) return;
  const left = secondsLeft(clock);
  const [days, hours] = [Math.floor(left / 86400), Math.floor(left / 3600) % 24];
  const rest = [Math.floor(left / 60) % 60, left % 60].map((part) => String(part).padStart(2, "0"));
  figure.textContent = `in ${days > 0 ? `${days} d ` : ""}${hours}:${rest.join(":")}`;
}

readClock();
setInterval(showCountdown, 250);
