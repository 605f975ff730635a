// For the pages that a learning platform shows in its frames.
"use strict";

function helpWithLaunch() {
  const answer = document.getElementById("return");
  if (answer instanceof HTMLFormElement) answer.submit();

  const zone = document.getElementById("zone");
  if (zone instanceof HTMLInputElement && !zone.value) {
    zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  }

  // A platform honours the link once, so a double click would open a second window on an error.
  const link = document.getElementById("open");
  let isOpen = false;
  if (link) {
    link.addEventListener("click", (event) => {
      if (isOpen) event.preventDefault();
      isOpen = true;
      link.textContent = "Grader is open";
    });
  }

  const closer = document.getElementById("close");
  if (closer) {
    closer.addEventListener("click", () => {
      (window.opener || window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
    });
  }
}

helpWithLaunch();
