// The table in which a paper sheet is typed, and how it gets more rows.

import { byId } from "./dom.js";

export const HOLES_AT_A_TIME = 9;

export const body = byId("paper").tBodies[0];

export function emptyCopy(model) {
  const copy = model.cloneNode(true);
  for (const box of copy.querySelectorAll("input")) {
    if (box.type === "hidden") box.remove();
    if (box.dataset.shown) box.dataset.shown = "";
    box.value = "";
    box.removeAttribute("aria-invalid");
  }
  return copy;
}

/** Adds empty rows, down to this hole. The first number in a box's name and label is its hole. */
export function addHoles(last) {
  while (body.rows.length < Math.min(last, byId("sheet").dataset.mostHoles)) {
    const row = body.appendChild(emptyCopy(body.lastElementChild));
    row.cells[0].textContent = row.rowIndex;
    for (const box of row.querySelectorAll("input")) {
      for (const name of ["name", "aria-label"]) {
        box.setAttribute(name, box.getAttribute(name).replace(/\d+/, row.rowIndex));
      }
    }
  }
}
