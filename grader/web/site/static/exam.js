// Follows a sitting: its end, which staff may move, and the last saves of the draft.
"use strict";

/* global say, secondsLeft */

function followSitting() {
  const bar = document.getElementById("exam-bar");
  const clock = bar && bar.querySelector(".countdown");
  if (!bar || !clock) return;
  let askedAt = Date.now();
  const askForEnd = async () => {
    askedAt = Date.now();
    try {
      const reply = await fetch(bar.dataset.sitting || "");
      const { ends } = (await reply.json()).items[0];
      if (ends) clock.setAttribute("data-until", ends);
    } catch {
      // The end that the page knows stays until the judge answers.
    }
  };
  let told = "";
  setInterval(() => {
    const left = secondsLeft(clock);
    if (Date.now() - askedAt > (left > 0 && left < 30 ? 5000 : 20000)) askForEnd();
    // The editor would wait a few seconds, which the end would cut off.
    if (left > 0 && left <= 6) dispatchEvent(new Event("save-draft"));
    const menu = document.querySelector("#submit select[name=language]");
    const lacksLanguage = menu instanceof HTMLSelectElement && !menu.value;
    const advice = lacksLanguage ? " Choose the language of your code." : "";
    const warning = left <= 300 ? `Less than five minutes are left.${advice}` : "";
    const news = left > 0 ? warning : "Your time is up. Your draft is handed in if it can count.";
    if (news !== told) say("exam-news", (told = news));
  }, 500);
}

followSitting();
