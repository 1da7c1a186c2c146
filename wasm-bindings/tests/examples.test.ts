import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { engineWith, finished, ROOT } from "./support.ts";

const folder = join(ROOT, "examples");
const read = (file) => readFileSync(join(folder, file), "utf8");
const examples = JSON.parse(read("index.json")).groups.flatMap((group) => group.examples);

test("the index lists every example", () => {
  const files = readdirSync(folder, { recursive: true }).filter((file) =>
    /^(?!course|assignments).*\.(mo|jl|ngpc)$/.test(file),
  );
  expect(examples.map(({ file }) => file).sort()).toEqual(files.sort());
});

/** Their lessons are about the time beyond which no run can be trusted. */
const CHAOTIC = ["lorenz", "double-pendulum"];

describe.each(examples)("$id", ({ id, file, model: name }) => {
  test("runs without a warning but that of chaos, and has what its figures plot", async () => {
    const engine = await engineWith(read(file), {}, file);
    const model = engine.compile(name);
    const run = model.start();
    const { status, diagnostics } = run.advance();
    const complaints = [...model.diagnostics, ...diagnostics].filter(({ severity }) => severity !== "note");
    expect(complaints.map(({ text }) => text)).toEqual(
      CHAOTIC.includes(id) ? [expect.stringContaining("no tolerance settles it")] : [],
    );
    expect(status).toBe("done");

    const curves = engine.documentation(name).figures.flatMap(({ plots }) => plots.flatMap((plot) => plot.curves));
    expect(curves).not.toEqual([]);
    for (const numbers of [...run.values(curves.flatMap(({ x, y }) => [x, y])), run.poses()]) {
      expect(numbers.every(Number.isFinite)).toBe(true);
    }
  });

  test("is the same in the interpreter as in generated WebAssembly", async () => {
    const results = [];
    for (const interpret of [false, true]) {
      const model = (await engineWith(read(file), { interpret }, file)).compile(name);
      const { startTime, stopTime } = model.settings;
      const run = finished(model, { stopTime: startTime + (stopTime - startTime) / 10 });
      const states = model.variables().filter(({ kind }) => kind === "state" || kind === "discrete");
      const names = states.filter(({ type }) => type !== "String").map((variable) => variable.name);
      results.push(run.values(["time", ...names]));
    }
    expect(results[0]).toEqual(results[1]);
  });
});
