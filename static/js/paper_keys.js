// Keys for typing in a sheet on a phone, whose number keys may have no minus and no way to move on.

import { byId } from "./dom.js";

const table = byId("paper");
const keys = byId("cell-keys");
const isScore = (box) => box?.matches("#paper td input");

/** Next goes to the first later box that `isWanted` takes, and from the last to the main button. */
export function offerKeys(isWanted) {
  function moveOn(from) {
    const boxes = [...table.querySelectorAll("input")].filter((box) => box.offsetParent);
    const next = boxes.slice(boxes.indexOf(from) + 1).find(isWanted);
    (next ?? from.form.querySelector(".main, [href='#question']")).focus();
  }

  table.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    moveOn(event.target);
  });

  keys.addEventListener("click", ({ target: { value: key } }) => {
    const box = document.activeElement;
    if (!key || !isScore(box)) return;
    if (key === "minus") box.value = /^[-−]/.test(box.value) ? box.value.slice(1) : `−${box.value}`;
    if (key === "away") box.value = "away";
    if (key !== "minus") moveOn(box);
    if (key !== "next") box.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

/** Puts the keys just above the phone's keyboard, while a score is being typed. */
function placeKeys() {
  keys.hidden = !isScore(document.activeElement);
  const top = visualViewport.offsetTop + visualViewport.height - keys.offsetHeight;
  keys.style.top = `${top}px`;
}
document.addEventListener("focusin", placeKeys);
document.addEventListener("focusout", () => setTimeout(placeKeys));
visualViewport.addEventListener("resize", placeKeys);
visualViewport.addEventListener("scroll", placeKeys);

// The box keeps the focus, and so the keyboard stays up.
keys.addEventListener("mousedown", (event) => event.preventDefault());

// The number keys have no minus, so they are asked for only once these keys are there.
for (const box of table.querySelectorAll("td input")) box.inputMode = "numeric";
