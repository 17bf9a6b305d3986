// Decodes and shrinks a photo, and draws parts of it. A photo is held as a canvas.

import { make } from "../dom.js";

const VIEW_SIDE = 480;
// The margin round a view, as a part of a card's width.
const MARGIN = 0.18;

/** Resolves to the photo, turned as its camera noted. It rejects with a sentence for the player. */
export async function shrunk(file, { megabytes, longestSide }) {
  if (file.size > megabytes * 2 ** 20) {
    throw new Error(`A photo can be at most ${megabytes} MB, and this one is larger.`);
  }
  const whole = await createImageBitmap(file).catch(() => {
    throw new Error("That file is not a picture that this browser can open.");
  });
  const scale = Math.min(1, longestSide / Math.max(whole.width, whole.height));
  const [width, height] = [whole.width, whole.height].map((side) => Math.round(side * scale) || 1);
  const photo = make("canvas", { width, height });
  const context = photo.getContext("2d", { willReadFrequently: true });
  context.imageSmoothingQuality = "medium";
  context.drawImage(whole, 0, 0, width, height);
  whole.close();
  return photo;
}

/** Gives a byte each of red, green and blue for every pixel. */
export function pixelsOf(photo) {
  const { data } = photo.getContext("2d").getImageData(0, 0, photo.width, photo.height);
  let end = 0;
  for (let at = 0; at < data.length; at += 4) {
    data[end++] = data[at];
    data[end++] = data[at + 1];
    data[end++] = data[at + 2];
  }
  return data.subarray(0, end);
}

/** Gives the angle at which a grid's rows run in the photo. */
export function angleOf(cards, columns) {
  if (cards.length === 1) return direction(...cards[0].corners);
  const [first, last] = [cards[0], cards[columns > 1 ? columns - 1 : 1]].map(centreOf);
  return direction(first, last) - (columns > 1 ? 0 : Math.PI / 2);
}

const direction = ([x, y], [toX, toY]) => Math.atan2(toY - y, toX - x);
const centreOf = ({ corners: [a, , c] }) => [(a[0] + c[0]) / 2, (a[1] + c[1]) / 2];

/** Draws the part of a photo that holds these cards, turned so that they lie as on the pad. */
export function viewOf(photo, cards, angle) {
  const turn = new DOMMatrix().rotate((-angle * 180) / Math.PI);
  const points = cards.flatMap(({ corners }) =>
    corners.map(([x, y]) => turn.transformPoint({ x, y })),
  );
  const margin = MARGIN * Math.hypot(points[1].x - points[0].x, points[1].y - points[0].y) + 1;
  const [[left, width], [top, height]] = ["x", "y"].map((axis) => {
    const along = points.map((point) => point[axis]);
    const start = Math.min(...along) - margin;
    return [start, Math.max(...along) + margin - start];
  });
  const scale = VIEW_SIDE / Math.max(width, height);
  const view = make("canvas", { width: width * scale, height: height * scale });
  const context = view.getContext("2d");
  context.setTransform(new DOMMatrix().scale(scale).translate(-left, -top).multiply(turn));
  context.drawImage(photo, 0, 0);
  return view;
}
