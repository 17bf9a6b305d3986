// Lays the cards of a photo on the pad, and asks about the doubtful ones. The pad loads this on
// first use. A doubtful card is left empty, so the pad offers no Save until it has been tapped.

import { button, byId, make, redraw, say } from "../dom.js";
import { warn } from "../game/line.js";
import { boxOf } from "../game/turns.js";
import { angleOf, pixelsOf, shrunk, viewOf } from "./pictures.js";
import { send, warmUp } from "./sending.js";

const ASK_AGAIN_MS = 10_000;

const href = new URL("../../css/photo.css", import.meta.url);
await new Promise((settled) => {
  document.head.append(
    make("link", { rel: "stylesheet", href, onload: settled, onerror: settled }),
  );
});

const picture = make("div", { id: "photo-picture" });
const words = make("p", { id: "photo-words", role: "status" });
const actions = make("div", { id: "photo-actions" });
const hand = byId("cards").querySelector(".hand");
hand.prepend(picture, words);
hand.after(actions);

export class Photo {
  /**
   * The photos that are in use, by box. They are held here alone, and only until the box is saved.
   * A shot has its box's `hole`, `seat` and `shown`, and the cards that were `typed` there. It gains
   * a `photo`, then the reader's `answer`, and then `laid`, the pad's cards as they were last drawn.
   */
  #shots = new Map();
  #taken = 0;
  // Why no photo can be read just now: on one phone, the reader may not have arrived.
  #unready = "";

  constructor(pad) {
    this.pad = pad;
    this.#prepare();
  }

  /** `dock` is the dock as it was when the camera opened. */
  async read(file, { hole, seat, shown, draft, turns }) {
    if (!file) return;
    const name = turns.nameOf(seat);
    const shot = { number: ++this.#taken, hole, seat, shown, name, typed: typedIn(draft) };
    this.#shots.set(boxOf(hole, seat), shot);
    this.draw();
    try {
      shot.photo = await shrunk(file, this.pad.layout.photo);
    } catch ({ message }) {
      return this.#answered(shot, { error: message });
    }
    await this.#send(shot);
  }

  draw() {
    this.#dropUnwanted();
    const { dock, draft } = this.pad;
    const shot = this.#shots.get(boxOf(dock.hole, dock.seat));
    // An edit draws the pad again.
    const changes = this.pad.isOpen && shot && changesFor(shot, draft);
    if (changes) return this.pad.edit(changes);
    if (this.pad.isOpen) this.#show(shot);
  }

  async #prepare() {
    const { error, canRetry } = await warmUp(this.pad.layout.rules);
    this.#unready = canRetry && "alone" in byId("game").dataset ? error : "";
    if (this.#unready) setTimeout(() => this.#prepare(), ASK_AGAIN_MS);
    this.draw();
  }

  async #send(shot) {
    shot.answer = null;
    this.draw();
    const answer = await send(this.pad.layout.rules, shot.photo, pixelsOf(shot.photo));
    if (!answer.canRetry) this.#unready = "";
    this.#answered(shot, answer);
  }

  #answered(shot, answer) {
    shot.answer = answer;
    this.draw();
    const isWanted = this.#shots.get(boxOf(shot.hole, shot.seat)) === shot;
    if (isWanted && !this.#isOpen(shot)) warn(`Tap ${shot.name}’s box to see the photo.`);
  }

  #isOpen({ hole, seat }) {
    const { dock } = this.pad;
    return dock.step === "hand" && dock.hole === hole && dock.seat === seat;
  }

  /** A photo goes when its box has another hand, or its player has gone on without it. */
  #dropUnwanted() {
    const { dock, draft } = this.pad;
    for (const [box, shot] of this.#shots) {
      const isOpen = this.#isOpen(shot);
      const isOvertaken =
        (isOpen ? dock.shown : dock.turns.at(shot.hole, shot.seat)) !== shot.shown;
      const fits = !shot.answer?.cards || shot.answer.cards.length === draft.cards.length;
      // A correction keeps nothing once it is closed.
      const isLeft = isOpen ? isLeftBehind(shot, draft) : shot.shown !== null;
      if (isOvertaken || !fits || isLeft) this.#shots.delete(box);
      if (isOvertaken && !shot.laid && !shot.answer?.error) {
        warn(`${shot.name}’s hand is already in, so the photo was not used.`);
      }
    }
  }

  #show(shot) {
    const { draft, layout } = this.pad;
    const stage = draft.photo ? stageOf(shot, draft) : "";
    byId("cards").classList.toggle("photo", draft.photo);
    byId("cards").dataset.stage = stage;
    const { cards, error, canRetry } = shot?.answer ?? {};
    const asked = cards?.[draft.cursor];
    const sentences = {
      empty: error ?? (this.#unready || "Turn every card face up, and take the photo from above."),
      typed: error ?? "",
      reading: "Reading the cards…",
      asking: (!draft.cards[draft.cursor] && asked?.question) || "Which card is this?",
    };
    say(words, sentences[stage] ?? "");
    const facts = [shot?.number, Boolean(shot?.photo), stage, asked];
    redraw(picture, facts, () => (shot?.photo ? [pictureOf(shot, asked, layout.columns)] : []));
    redraw(actions, [shot?.number, Boolean(canRetry)], () => [
      ...(canRetry ? [button("Try again", () => this.#send(shot))] : []),
      cameraKey(shot ? "New photo" : "Take a photo"),
    ]);
    for (const key of byId("ranks").children) {
      key.classList.toggle("likely", Boolean(asked?.likely.includes(key.dataset.card)));
    }
  }
}

/**
 * | Stage | Shows |
 * |---|---|
 * | empty | No cards yet: the way to the camera, and what was wrong with the last photo |
 * | typed | Cards with no photo, as after a reload or a photo that failed: the usual keys |
 * | reading | The photo alone |
 * | asking | One card close up, and the keys |
 * | read | The photo beside the grid, with its reasons |
 */
function stageOf(shot, { cards, cursor }) {
  if (shot && !shot.answer) return "reading";
  if (shot?.laid) return cursor < cards.length ? "asking" : "read";
  return cards.some(Boolean) ? "typed" : "empty";
}

const typedIn = ({ cards = [] }) => cards.join("");

/** The player has chosen another way, tapped on after a photo failed, or discarded its cards. */
function isLeftBehind({ answer, typed, laid }, draft) {
  if (!draft.photo) return true;
  if (answer?.error) return typedIn(draft) !== typed;
  return Boolean(laid && typedIn(laid) && !typedIn(draft));
}

/** Gives the edit that the pad needs, if any: to lay the photo's cards, or to stop asking. */
function changesFor(shot, draft) {
  if (!shot.answer?.cards) return null;
  const before = shot.laid;
  const certain = ({ question, likely }) => (question ? null : likely[0]);
  const cards = before ? draft.cards : shot.answer.cards.map(certain);
  const gap = cards.indexOf(null);
  shot.laid = { cards, cursor: draft.cursor };
  if (!before) return { cards, cursor: gap < 0 ? cards.length : gap };
  const isChanged = String(before.cards) !== String(cards);
  return gap < 0 && isChanged && draft.cursor < cards.length ? { cursor: cards.length } : null;
}

function pictureOf({ photo, answer }, asked, columns) {
  const cards = answer?.cards;
  const view = cards ? viewOf(photo, asked ? [asked] : cards, angleOf(cards, columns)) : photo;
  return Object.assign(view, {
    role: "img",
    ariaLabel: asked ? "The card, close up" : "The photo",
  });
}

/** The pad opens the camera for any key that has this way. */
function cameraKey(label) {
  const key = button(label);
  key.dataset.way = "photo";
  return key;
}
