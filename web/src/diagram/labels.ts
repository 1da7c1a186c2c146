// Libraries size their labels for paper. On a screen each label beside an icon grows, as far as there is room for it.

const MOST_GROWTH = 2.4;
const MOST_LABELS = 400;
/** The size at which the engine sets every text, before it scales it. */
const FONT = 16;
const BASELINE = 0.35 * FONT;

const middleOf = ({ x, y, width, height }: DOMRect): DOMPoint => new DOMPoint(x + width / 2, y + height / 2);

/** By how much `label` can grow about its middle before it meets `other`, which may grow along with it. */
function roomBeside(label: DOMRect, other: DOMRect, grows: boolean): number {
  const [a, b] = [middleOf(label), middleOf(other)];
  const along = (distance: number, own: number, theirs: number): number =>
    grows ? (2 * distance) / (own + theirs) : (2 * distance - theirs) / own;
  // A line of text is taller than its letters.
  return Math.max(
    along(Math.abs(a.x - b.x), label.width * 1.15, other.width),
    along(Math.abs(a.y - b.y), label.height * 0.8, other.height * (grows ? 0.8 : 1)),
  );
}

/** Gives each label what diagram.css needs to keep it legible. The lists are by component. */
export function prepareLabels(names: string[], icons: Element[], frames: Element[]): void {
  const texts = icons.flatMap((icon, owner) => Array.from(icon.querySelectorAll("text"), (text) => ({ text, owner })));
  if (texts.length > MOST_LABELS) return;
  for (const { text } of texts) text.style.removeProperty("--growth");
  const boxes = frames.map((frame) => frame.getBoundingClientRect());
  const labels = texts
    .map(({ text, owner }) => ({ text, owner, box: text.getBoundingClientRect(), matrix: text.getScreenCTM() }))
    .filter(({ text, box, owner }) => {
      const isOneLine = text.dataset.label || Math.abs(Number(text.getAttribute("y")) - BASELINE) < 0.1;
      const [own, icon] = [middleOf(box), middleOf(boxes[owner])];
      const isOutside =
        Math.abs(own.x - icon.x) > 0.38 * boxes[owner].width || Math.abs(own.y - icon.y) > 0.38 * boxes[owner].height;
      return isOneLine && (isOutside || text.textContent === names[owner] || text.textContent.includes("="));
    });
  for (const { text, owner, box, matrix } of labels) {
    const room = Math.min(
      ...labels.map((other) => (other.text === text ? MOST_GROWTH : roomBeside(box, other.box, true))),
      ...boxes.map((other, index) => (index === owner ? MOST_GROWTH : roomBeside(box, other, false))),
    );
    const { a, b } = text.transform.baseVal.consolidate()?.matrix ?? { a: 1, b: 0 };
    text.style.setProperty("--scale", String(Math.hypot(a, b)));
    text.style.setProperty("--growth", String(Math.max(1, room)));
    // It grows away from its icon.
    const isBelow = middleOf(boxes[owner]).matrixTransform(matrix?.inverse()).y < 0;
    text.dataset.label = isBelow ? "below" : "above";
    text.setAttribute("y", String(isBelow ? -BASELINE : BASELINE));
  }
}
