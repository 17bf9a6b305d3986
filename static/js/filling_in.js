// Filling in a stored game from paper. What was typed outlasts a reload or a visit elsewhere.

import { byId } from "./dom.js";
import { offerKeys } from "./paper_keys.js";
import { addHoles, body, HOLES_AT_A_TIME } from "./paper_table.js";
import { recall, remember } from "./stored.js";

const form = byId("sheet");
const boxes = () => [...body.querySelectorAll("[data-shown]")];
const isTypedIn = (box) => box.value !== box.dataset.shown;
// A draft is for one game, with the players that it had. A latecomer is added at the end of this.
const subject = `${form.dataset.game} ${form.elements.players.value} `;

function markSaved() {
  for (const box of boxes()) box.classList.toggle("saved", box.value !== "" && !isTypedIn(box));
}

function keep() {
  markSaved();
  const changed = boxes().filter(isTypedIn);
  const typed = changed.map((box) => [box.name, box.dataset.shown, box.value]);
  remember("filling", { subject, typed, rows: changed.at(-1)?.closest("tr").rowIndex });
}

/** A box that has been saved since, from this draft or by another phone, shows what was saved. */
function takeUpDraft() {
  const draft = recall("filling");
  if (!draft || !subject.startsWith(draft.subject)) return;
  addHoles(draft.rows);
  for (const [name, shown, value] of draft.typed) {
    const box = form.elements[name];
    if (box?.dataset.shown === shown && !isTypedIn(box)) box.value = value;
  }
  byId("carried-over").hidden = !boxes().some(isTypedIn);
}

byId("start-afresh").addEventListener("click", () => {
  for (const box of boxes()) box.value = box.dataset.shown;
  byId("carried-over").hidden = true;
  keep();
});

form.elements.grow?.addEventListener("click", (event) => {
  event.preventDefault();
  addHoles(body.rows.length + HOLES_AT_A_TIME);
  markSaved();
});

offerKeys((box) => !box.dataset.shown || form.querySelector(".totals-only"));
form.addEventListener("input", keep);
// A sheet that is refused comes back with as many rows.
form.addEventListener("submit", () => {
  form.elements.rows.value = body.rows.length;
});
// A saved score is typed over, and not added to.
form.addEventListener("focusin", ({ target }) => target.matches(".saved") && target.select());
if ("refused" in form.dataset) keep();
else takeUpDraft();
markSaved();
