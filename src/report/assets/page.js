// Typesets a page's formulas, and opens the panel of each verdict.
(() => {
  "use strict";

  // Commands of common packages that KaTeX lacks.
  const macros = {
    "\\mathds": "\\mathbb",
    "\\mathbbm": "\\mathbb",
    "\\mbox": "\\text",
    "\\nicefrac": "{#1}/{#2}",
    "\\idotsint": "\\int\\cdots\\int",
  };

  function typeset(element) {
    const latex = element.textContent;
    try {
      // Without `trust`, a formula cannot link, load an image or set an attribute.
      katex.render((element.classList.contains("large") ? "\\displaystyle " : "") + latex, element, {
        trust: false,
        strict: false,
        maxSize: 10,
        macros: { ...macros },
      });
      element.className = "typeset";
    } catch (error) {
      element.textContent = latex;
      element.title = error.message;
      element.className = "source";
    }
  }

  function show(badge, open) {
    const panel = document.getElementById(badge.getAttribute("aria-controls"));
    panel.classList.toggle("open", open ?? panel.classList.contains("open"));
    badge.setAttribute("aria-expanded", panel.classList.contains("open"));
    panel.querySelectorAll(".open .maths").forEach(typeset);
  }

  for (const badge of document.querySelectorAll(".badge")) {
    show(badge);
    badge.addEventListener("click", () => show(badge, badge.getAttribute("aria-expanded") !== "true"));
  }

  // A long page is typeset in batches, so that it can be read meanwhile.
  const waiting = [...document.querySelectorAll(".maths:not(.panel .maths)")];
  (function typesetBatch() {
    waiting.splice(0, 500).forEach(typeset);
    if (waiting.length > 0) setTimeout(typesetBatch);
  })();
})();
