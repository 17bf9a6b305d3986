// Typing in a paper sheet as a new game: a table that grows, and a draft that is kept.

import { byId, nameKey, say } from "./dom.js";
import { knownAs, markSeated, offerNames } from "./known_names.js";
import { offerKeys } from "./paper_keys.js";
import { addHoles, body, emptyCopy, HOLES_AT_A_TIME } from "./paper_table.js";
import { holesInWords, saySetup, variant } from "./rules_picker.js";
import { recall, remember } from "./stored.js";

const DRAFTS_KEPT = 5;
const PATIENCE_MS = 5000;

const form = byId("sheet");
const table = byId("paper");
const totalsOnly = byId("totals_only");
const boxesIn = (part) => [...part.querySelectorAll("input")];
const names = () => boxesIn(table.tHead).map((box) => box.value);

/** Adds empty columns, until there are this many. */
function addPlayers(players) {
  while (names().length < Math.min(players, form.dataset.mostPlayers)) {
    const number = names().length + 1;
    for (const row of table.rows) {
      const [box] = boxesIn(row.appendChild(emptyCopy(row.lastElementChild)));
      box.setAttribute("aria-label", box.getAttribute("aria-label").replace(/\d+$/, number));
    }
    boxesIn(table.tHead).at(-1).previousElementSibling.textContent = `Player ${number}`;
  }
}

function show() {
  markSeated(names());
  for (const box of boxesIn(table.tHead)) box.className = knownAs(box.value)?.colour ?? "";
  const filled = [...body.rows].filter((row) => boxesIn(row).some((box) => box.value.trim()));
  saySetup(totalsOnly.checked ? "Totals only" : holesInWords(filled.at(-1)?.rowIndex));
  offerStartedGames();
}

/** Once the names are those of an unfinished game, it is offered under the table too. */
function offerStartedGames() {
  const asOne = (list) => list.map(nameKey).filter(Boolean).sort().join("\n");
  for (const offer of form.querySelectorAll("[data-players]")) {
    offer.hidden = asOne(JSON.parse(offer.dataset.players)) !== asOne(names());
  }
}

offerNames((name) => {
  const at = names().map(nameKey).indexOf(nameKey(name));
  if (at < 0 && names().every(Boolean)) addPlayers(names().length + 1);
  const box = boxesIn(table.tHead)[at < 0 ? names().indexOf("") : at];
  if (box) box.value = at < 0 ? name : "";
  keep();
}, names);

table.tHead.addEventListener("input", () => {
  const found = names().flatMap((name) => knownAs(name)?.name ?? []);
  const hint = `Played here before: ${found.join(", ")}. For someone else, add an initial.`;
  say(byId("namesakes"), found.length ? hint : "");
});

for (const button of form.elements.grow) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    if (button.value === "holes") return addHoles(body.rows.length + HOLES_AT_A_TIME);
    addPlayers(names().length + 1);
    boxesIn(table.tHead).at(-1).focus();
  });
}

// Next goes past the columns that have no name.
offerKeys((box) => box.name === "player" || names()[box.parentNode.cellIndex - 1].trim());

// The draft. This step of the history holds the sheet's id, so Back and reload find the same sheet.

const sheetId = form.elements.form_id;
const KEPT_FIELDS = ["form_id", "roster", "played_on", "rules"];
let sent = false;
let saved = false;

const valuesIn = (row) => boxesIn(row).map((box) => box.value);
const typedRows = () => [table.tHead, ...body.rows].map(valuesIn);

function keep(id = sheetId.value) {
  show();
  if (saved) tell("These changes are not saved yet.");
  const draft = {
    ...Object.fromEntries(KEPT_FIELDS.map((name) => [name, form.elements[name].value])),
    options: new FormData(form).getAll("options"),
    rows: typedRows(),
    totals: valuesIn(table.tFoot),
    totalsOnly: totalsOnly.checked,
    form_id: id,
    sent,
  };
  const others = recall("sheets", []).filter((each) => each.form_id !== draft.form_id);
  remember("sheets", [draft, ...others].slice(0, DRAFTS_KEPT));
}

function restore(draft) {
  addPlayers(draft.rows[0].length);
  addHoles(draft.rows.length - 1);
  for (const [at, row] of draft.rows.entries()) {
    for (const [column, box] of boxesIn(table.rows[at]).entries()) box.value = row[column] ?? "";
  }
  for (const [at, box] of boxesIn(table.tFoot).entries()) box.value = draft.totals?.[at] ?? "";
  totalsOnly.checked = Boolean(draft.totalsOnly);
  for (const name of KEPT_FIELDS) form.elements[name].value = draft[name];
  for (const box of form.elements.options) box.checked = draft.options.includes(box.value);
  for (const box of [variant(), ...form.querySelectorAll("[name=options]:checked")]) {
    box?.closest("details")?.toggleAttribute("open", true);
  }
  sent = draft.sent;
}

/** Only the server knows whether a sheet that was sent has arrived. Null: it cannot be reached. */
async function isSaved(draft) {
  if (!draft.sent) return false;
  const [players, ...holes] = draft.rows;
  const body = new URLSearchParams([
    ["csrf_token", form.elements.csrf_token.value],
    ...KEPT_FIELDS.map((name) => [name, draft[name]]),
    ...draft.options.map((option) => ["options", option]),
    ...players.map((name) => ["player", name]),
    ...holes.flatMap((row, at) => row.map((score) => [`hole-${at + 1}`, score])),
    ...(draft.totals ?? []).map((total) => ["total", total]),
    ...(draft.totalsOnly ? [["totals_only", "y"]] : []),
  ]);
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const reply = await fetch(`${form.action}/saved`, { method: "POST", body, signal });
    return (await reply.json()).saved;
  } catch {
    return null;
  }
}

function tell(words) {
  byId("carried-over").hidden = !words;
  say(byId("carried-over").firstChild, words);
}

function stayOnThisSheet() {
  history.replaceState({ ...history.state, sheet: sheetId.value }, "");
  show();
}

const hasTyping = (rows) => rows.flat().some(Boolean);

/** Back and reload find this step's own sheet. A new visit finds the last one, if it is unsaved. */
async function takeUpDraft() {
  const drafts = recall("sheets", []);
  const own = history.state?.sheet;
  const draft = own ? drafts.find((each) => each.form_id === own) : drafts[0];
  if (!draft || !hasTyping(draft.rows)) return stayOnThisSheet();
  if (own) restore(draft);
  show();
  const isDraftSaved = await isSaved(draft);
  if (!own && (isDraftSaved || hasTyping(typedRows()))) return stayOnThisSheet();
  saved = isDraftSaved;
  if (!own) restore(draft);
  stayOnThisSheet();
  if (saved === null) tell("This sheet may not have been saved. Saving it again does no harm.");
  else tell(saved ? "This sheet has been saved." : "This sheet is not saved yet.");
}

/** Browsers withhold `crypto.randomUUID` over plain HTTP. */
function newId() {
  const digit = () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, digit);
}

byId("start-afresh").addEventListener("click", () => {
  // The next sheet of a pile is likely to have the same names.
  for (const box of table.querySelectorAll(saved ? "td input" : "input")) box.value = "";
  sheetId.value = newId();
  sent = saved = false;
  tell("");
  stayOnThisSheet();
  keep();
});

form.addEventListener("input", () => keep());
form.addEventListener("submit", ({ submitter }) => {
  if (submitter?.name === "another") history.replaceState({ sheet: submitter.value }, "");
  sent = true;
  saved = false;
  keep(submitter?.name === "another" ? submitter.value : sheetId.value);
});

addEventListener("pageshow", ({ persisted }) => persisted && takeUpDraft());
if ("refused" in form.dataset) {
  stayOnThisSheet();
  keep();
} else takeUpDraft();
