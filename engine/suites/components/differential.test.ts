import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../../../wasm-bindings/tests/support.ts";
import { sharedComponents } from "./differential.js";

/** The built-in library with some text replaced stands in for the standard one. */
async function judgeAgainst(changes) {
  const standard = join(sandbox({}).folder, "Modelica");
  cpSync(join(import.meta.dirname, "../../library/Modelica"), standard, { recursive: true });
  for (const [file, from, to] of changes) {
    const text = readFileSync(join(standard, file), "utf8");
    expect(text).toContain(from);
    writeFileSync(join(standard, file), text.replace(from, to));
  }
  const cases = await sharedComponents(standard, { library: [], timeout: 60, draws: 4, seed: "1" });
  return (name) => cases.get(`Modelica.${name}`)().judge();
}

test("finds another law, default or port position, and a fault that only other values show", async () => {
  const judge = await judgeAgainst([
    ["Blocks/Math/Sinh.mo", "sinh(u)", "1.001*sinh(u)"],
    ["Blocks/Math/Exponentiation.mo", "exponent = 2", "exponent = 3"],
    ["Blocks/Math/MinMax.mo", "{{100, 50}, {120, 70}}", "{{100, 40}, {120, 60}}"],
    ["Blocks/Math/LinearDependency.mo", "y0 + k1*u1 + k2*u2", "-y0 - k1*u1 - k2*u2"],
  ]);
  expect(judge("Blocks.Math.Sinh").note).toMatch(/^part\.y is /);
  expect(judge("Blocks.Math.Exponentiation").note).toBe("exponent is 2, not 3");
  expect(judge("Blocks.Math.MinMax").note).toBe("port yMax is at 110,60, not 110,50");
  expect(judge("Blocks.Math.LinearDependency").note).toMatch(/^part\.y is .*, with \w+ = /);
  for (const name of ["Electrical.Analog.Basic.Resistor", "Mechanics.Rotational.Components.Spring"])
    expect(judge(name)).toEqual({ note: "", stats: { draws: 4 } });
});
