// Libraries size their labels for paper. On a screen each label beside an icon grows, as far as there is room for it.

const MOST_GROWTH = 2.4;
const MOST_LABELS = 2000;
/** The size at which the engine sets every text, before it scales it. */
const FONT = 16;
const BASELINE = 0.35 * FONT;

/** A box about its middle. Each label is compared with every other, and a `DOMRect` is far slower to read. */
type Spot = Record<"x" | "y" | "width" | "height", number>;

function spotOf(element: Element): Spot {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width, height };
}

const roomAlong = (distance: number, own: number, theirs: number, grows: boolean): number =>
  grows ? (2 * distance) / (own + theirs) : (2 * distance - theirs) / own;

/** By how much `label` can grow about its middle before it meets `other`, which may grow along with it. */
function roomBeside(label: Spot, other: Spot, grows: boolean): number {
  // A line of text is taller than its letters.
  return Math.max(
    roomAlong(Math.abs(label.x - other.x), label.width * 1.15, other.width, grows),
    roomAlong(Math.abs(label.y - other.y), label.height * 0.8, other.height * (grows ? 0.8 : 1), grows),
  );
}

/** Gives each label what diagram.css needs to keep it legible. The lists are by component. */
export function prepareLabels(names: string[], icons: Element[], frames: Element[]): void {
  const texts = icons.flatMap((icon, owner) => Array.from(icon.querySelectorAll("text"), (text) => ({ text, owner })));
  if (texts.length > MOST_LABELS) return;
  for (const { text } of texts) text.style.removeProperty("--growth");
  const boxes = frames.map(spotOf);
  const labels = texts
    .map(({ text, owner }) => ({ text, owner, box: spotOf(text), matrix: text.getScreenCTM() }))
    .filter(({ text, box, owner }) => {
      const isOneLine = text.dataset.label || Math.abs(Number(text.getAttribute("y")) - BASELINE) < 0.1;
      const icon = boxes[owner];
      const isOutside = Math.abs(box.x - icon.x) > 0.38 * icon.width || Math.abs(box.y - icon.y) > 0.38 * icon.height;
      return isOneLine && (isOutside || text.textContent === names[owner] || text.textContent.includes("="));
    });
  for (const { text, owner, box, matrix } of labels) {
    let room = MOST_GROWTH;
    for (const other of labels) if (other.box !== box) room = Math.min(room, roomBeside(box, other.box, true));
    for (const other of boxes) if (other !== boxes[owner]) room = Math.min(room, roomBeside(box, other, false));
    const { a, b } = text.transform.baseVal.consolidate()?.matrix ?? { a: 1, b: 0 };
    text.style.setProperty("--scale", String(Math.hypot(a, b)));
    text.style.setProperty("--growth", String(Math.max(1, room)));
    // It grows away from its icon.
    const isBelow = DOMPoint.fromPoint(boxes[owner]).matrixTransform(matrix?.inverse()).y < 0;
    text.dataset.label = isBelow ? "below" : "above";
    text.setAttribute("y", String(isBelow ? -BASELINE : BASELINE));
  }
}
