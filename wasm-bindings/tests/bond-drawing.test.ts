import { expect, test } from "vitest";
import { applyEdits } from "../../web/src/assistant/edits.ts";
import { engineWith, finished, lastValue } from "./support.ts";

/** `draw` makes a gesture and gives the new text. */
async function sheet(text) {
  const engine = await engineWith(text);
  let files = [{ path: "test.mo", text }];
  const draw = (gesture) => {
    files = applyEdits(files, engine.editor.edit("G", gesture));
    engine.setFiles(files);
    return files[0].text;
  };
  return { engine, draw, bonds: () => engine.editor.diagram("G").bonds.map(({ from, to }) => `${from}>${to}`) };
}

const star = (bonds) => `bondgraph G
  J0 a, b, c, d;
  R r(R = 1);
  TF lever(n = 2);
bonds
  ${bonds}
end G;`;

test("an empty model becomes an RC circuit that charges as 1 - exp(-t)", async () => {
  const { engine, draw } = await sheet("model G\nend G;\n");
  expect(() => draw({ kind: "add", className: "Orrery.BondGraph.R", at: [0, 0] })).toThrow("not a bondgraph");
  draw({ kind: "makeBondGraph" });
  for (const kind of ["Se", "J1", "R", "C"]) draw({ kind: "add", className: `Orrery.BondGraph.${kind}`, at: [0, 0] });
  draw({ kind: "bond", from: "Se1", to: "one1" });
  draw({ kind: "bond", from: "one1", to: "R1" });
  // Drawn out of the capacitor, where power cannot point.
  const text = draw({ kind: "bond", from: "C1", to: "one1" });
  expect(text).toContain("  R R1(R = 1)\n");
  expect(text).toMatch(/\nbonds\n {2}Se1 -> one1;\n {2}one1 -> R1, C1;\nend G;\n$/);
  expect(lastValue(finished(engine.compile("G"), { stopTime: 1 }), "C1.q")).toBeCloseTo(1 - Math.exp(-1), 4);
});

test.each([
  [0, "b -> a; a -> c, /* kept */ d;"],
  [1, "a -> b; c -> a; /* kept */ a -> d;"],
  [2, "a -> b, c; /* kept */ d -> a;"],
])("turning bond %i of a statement keeps the numbers and the comment", async (bond, wanted) => {
  const { draw } = await sheet(star("a -> b, c, /* kept */ d;"));
  expect(draw({ kind: "turnBond", bond })).toBe(star(wanted));
});

test.each([
  [0, 'a -> c, d "Fan";'],
  [1, 'a -> b, d "Fan";'],
  [2, 'a -> b, c "Fan";'],
])("removing bond %i leaves the rest of its statement", async (bond, wanted) => {
  const { draw } = await sheet(star('a -> b, c, d "Fan";'));
  expect(draw({ kind: "removeBond", bond })).toBe(star(wanted));
});

test("removing a bond or an element keeps the comments of its list", async () => {
  const { draw, bonds } = await sheet(star("a -> b, // why\n c, d;").replace("J0 a, b, c,", "J0 a, b, /* how */ c,"));
  expect(draw({ kind: "remove", name: "c" })).toMatch(/how.*why/s);
  expect(bonds()).toEqual(["a>b", "a>d"]);
});

test("a transformer's bonds turn together, and a removed element takes its bonds along", async () => {
  const { draw, bonds } = await sheet(star("a -> lever, b;\n  lever -> c;\n  b -> c, c, d;"));
  draw({ kind: "turnBond", bond: 2 });
  expect(bonds()).toEqual(["lever>a", "a>b", "c>lever", "b>c", "b>c", "b>d"]);
  expect(draw({ kind: "remove", name: "c" })).toContain("bonds\n  lever -> a; a -> b;\n  b -> d;\nend G;");
});

test("an emptied section is used again", async () => {
  const { draw } = await sheet(star("a -> b;"));
  draw({ kind: "removeBond", bond: 0 });
  expect(draw({ kind: "bond", from: "c", to: "d" })).toBe(star("c -> d;"));
});

test("what no bond graph allows is refused with its reason", async () => {
  const { draw } = await sheet(star("a -> r, lever;\n  lever -> b;"));
  expect(() => draw({ kind: "bond", from: "b", to: "r" })).toThrow("through a junction");
  expect(() => draw({ kind: "bond", from: "lever", to: "c" })).toThrow("through a junction");
  expect(() => draw({ kind: "bond", from: "a", to: "a" })).toThrow("two different elements");
  expect(() => draw({ kind: "bond", from: "a", to: "x; y" })).toThrow("not an element");
  expect(() => draw({ kind: "turnBond", bond: 0 })).toThrow("must point into 'r'");
  expect(() => draw({ kind: "removeBond", bond: 3 })).toThrow("no bond 4");
  expect(() => draw({ kind: "makeBondGraph" })).toThrow("no components");
});

test("inherited bonds are drawn and counted, but not changed", async () => {
  const base = "bondgraph Base\n  J0 a, b;\nbonds\n  a -> b;\nend Base;\n";
  const { draw, bonds } = await sheet(`${base}bondgraph G\n  extends Base;\n  J1 c;\nend G;`);
  draw({ kind: "bond", from: "b", to: "c" });
  expect(bonds().sort()).toEqual(["a>b", "b>c"]);
  expect(() => draw({ kind: "turnBond", bond: bonds().indexOf("a>b") })).toThrow("inherited");
  expect(draw({ kind: "turnBond", bond: bonds().indexOf("b>c") })).toContain("bonds\n  c -> b;\nend G;");
});
