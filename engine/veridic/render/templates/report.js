"use strict";

// Handlers sit on the document, so they also serve the parts that the workbench draws later.
const all = (selector) => [...document.querySelectorAll(selector)];

function filterBy(button) {
  const group = button.closest(".filters");
  for (const other of group.children) other.setAttribute("aria-pressed", other === button);
  const wanted = button.dataset.filter;
  for (const item of all(group.dataset.target)) item.hidden = wanted !== "" && item.dataset.verdict !== wanted;
}

function highlight(claim) {
  for (const each of all(".chosen")) each.classList.remove("chosen");
  const marks = all(`.answer a[href="#${claim.id}"]`);
  for (const each of [claim, ...marks]) each.classList.add("chosen");
  // Only the answer's own pane may scroll: the page stays on the claim.
  const pane = document.querySelector(".answers");
  if (!pane || !marks.length) return;
  const offset = marks[0].getBoundingClientRect().top - pane.getBoundingClientRect().top;
  if (offset < 0 || offset > pane.clientHeight - 60) pane.scrollTop += offset - pane.clientHeight / 3;
}

function reveal(id) {
  const claim = document.getElementById(id);
  if (!claim?.matches(".claim")) return false;
  if (claim.hidden) filterBy(document.querySelector('[data-filter=""]'));
  claim.open = true;
  claim.querySelector("summary").focus({ preventScroll: true });
  claim.scrollIntoView({ block: "nearest" });
  highlight(claim);
  return true;
}

function unfold(button) {
  const open = button.textContent === "Open all";
  for (const claim of all(".claim")) claim.open = open;
  button.textContent = open ? "Close all" : "Open all";
}

document.addEventListener("click", (event) => {
  const target = event.target.closest('a[href^="#claim-"], [data-filter], #unfold, .claim > summary');
  if (!target) return;
  if (target.matches("a")) {
    if (reveal(target.hash.slice(1))) event.preventDefault();
  } else if (target.matches("summary")) highlight(target.parentElement);
  else if (target.matches("#unfold")) unfold(target);
  else filterBy(target);
});

document.addEventListener("keydown", (event) => {
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!direction || !event.target.matches(".claim > summary")) return;
  const claims = all(".claim:not([hidden])");
  const next = claims[claims.indexOf(event.target.parentElement) + direction];
  if (!next) return;
  event.preventDefault();
  next.querySelector("summary").focus();
  highlight(next);
});

// Paper cannot be clicked, so it gets everything.
let folded = [];
addEventListener("beforeprint", () => {
  folded = all("details:not([open])");
  for (const each of folded) each.open = true;
});
addEventListener("afterprint", () => {
  for (const each of folded) each.open = false;
});

addEventListener("hashchange", () => reveal(location.hash.slice(1)));
reveal(location.hash.slice(1));
