// Colours source code with CodeMirror, which knows a language by its files' extension.
/* global CodeMirror */
/* exported loadSyntax */
"use strict";

/**
 * Loads what is needed for files that end in `extension`, and returns its name for CodeMirror.
 * @param {string} extension Such as ".py".
 * @returns {Promise<string>}
 */
async function loadSyntax(extension) {
  const known = CodeMirror.findModeByExtension(extension.slice(1));
  if (!known || known.mode === "null") return "text/plain";
  if (!(known.mode in CodeMirror.modes)) {
    const script = document.createElement("script");
    script.src = `/static/codemirror/mode/${known.mode}/${known.mode}.js`;
    document.head.append(script);
    await new Promise((resolve) => (script.onload = script.onerror = resolve));
  }
  return known.mime || known.mode;
}

/**
 * The server has put faulty lines in <mark> elements, which must stay.
 * @param {Element} code
 * @param {string} syntax
 */
function colourCode(code, syntax) {
  /** @type {Map<number, Node>} */
  const marks = new Map();
  let line = 0;
  for (const node of code.childNodes) {
    if (node instanceof Element) marks.set(line, node.cloneNode());
    line += (node.textContent || "").split("\n").length - 1;
  }
  const coloured = document.createDocumentFragment();
  line = 0;
  CodeMirror.runMode(code.textContent || "", syntax, (text, style) => {
    if (text === "\n") {
      line += 1;
      return coloured.append(text);
    }
    const token = document.createElement("span");
    token.textContent = text;
    if (style) token.className = style.replace(/\S+/g, "cm-$&");
    const mark = marks.get(line);
    if (mark && !mark.parentNode) coloured.append(mark);
    (mark || coloured).appendChild(token);
  });
  code.replaceChildren(coloured);
}

async function colourSources() {
  for (const sources of document.querySelectorAll("div[data-extension]")) {
    const syntax = await loadSyntax(sources.getAttribute("data-extension") || "");
    for (const code of sources.querySelectorAll(".source code:not(.coloured)")) {
      colourCode(code, syntax);
      code.classList.add("coloured");
    }
  }
}

colourSources();
document.addEventListener("refreshed", colourSources);
