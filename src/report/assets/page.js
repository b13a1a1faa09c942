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

  // KaTeX allows a break after each relation, which would leave a row's leading sign alone on its line.
  function keepSignWithTerm(row) {
    const [sign, term] = row.querySelectorAll(".katex-html > .base");
    if (!term || !sign.querySelector(":scope > .mrel")) return;
    const pair = document.createElement("span");
    pair.style.whiteSpace = "nowrap";
    sign.before(pair);
    pair.append(sign, term);
  }

  // A formula that is too wide shrinks while it stays legible; past that, it scrolls.
  function typesetAndFit(elements) {
    elements.forEach(typeset);
    elements.filter((element) => element.matches(".aligned > .right > *")).forEach(keepSignWithTerm);
    const boxed = elements.filter((element) => element.parentNode.matches(".left, .right, .scroll"));
    const shares = boxed.map(({ parentNode: box }) => box.clientWidth / box.scrollWidth);
    boxed.forEach((element, i) => {
      if (shares[i] < 1) element.style.fontSize = `${Math.max(97 * shares[i], 72)}%`;
    });
  }

  function show(badge, open) {
    const panel = document.getElementById(badge.getAttribute("aria-controls"));
    panel.classList.toggle("open", open ?? panel.classList.contains("open"));
    badge.setAttribute("aria-expanded", panel.classList.contains("open"));
    typesetAndFit([...panel.querySelectorAll(".open .maths")]);
  }

  for (const badge of document.querySelectorAll(".badge")) {
    show(badge);
    badge.addEventListener("click", () => show(badge, badge.getAttribute("aria-expanded") !== "true"));
  }

  // A long page is typeset in batches, so that it can be read meanwhile.
  const waiting = [...document.querySelectorAll(".maths:not(.panel .maths)")];
  (function typesetBatch() {
    typesetAndFit(waiting.splice(0, 500));
    if (waiting.length > 0) setTimeout(typesetBatch);
  })();
})();
