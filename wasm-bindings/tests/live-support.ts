import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { engineWith, ROOT } from "./support.ts";

export const example = (path) => readFileSync(join(ROOT, "examples", path), "utf8");
export const near = (value, digits = 5) => expect.closeTo(value, digits);

export async function compiledLive(text, parameters = {}) {
  return (await engineWith(text)).compile(undefined, parameters, { live: true });
}

export async function liveOf(text, settings = {}, options = {}) {
  return (await compiledLive(text)).live(settings, options);
}

/** Advances, and gives the values there. */
export function at(live, time, ...names) {
  const { status, diagnostics, rows } = live.advance(time);
  expect(status, diagnostics.map(({ text }) => text).join("")).toBe("running");
  return live.values(names, { from: rows - 1 }).flatMap((column) => [...column]);
}

/** A replay's last progress, with its run. The recording goes through JSON, as in a link. */
export function replay(model, recording, settings = {}) {
  const run = model.start({ ...settings, recording: JSON.parse(JSON.stringify(recording)) });
  const progress = run.advance();
  expect(progress.status, progress.diagnostics.map(({ text }) => text).join("")).toBe("done");
  const warnings = progress.diagnostics.filter(({ severity }) => severity === "warning").map(({ code }) => code);
  return { ...progress, warnings, run, last: (...names) => run.values(names).map((column) => column.at(-1)) };
}

export const CART = `model Cart
  parameter Real m = 2, x0 = 1, drag = 0, wind = 0;
  parameter Real weight = 10*m;
  input Real force(unit = "N", min = -10, max = 10) "Push";
  input Boolean horn;
  input Integer gear(start = 1);
  Real x(start = x0, fixed = true), v(start = 0, fixed = true), momentum = m*v, load = weight;
  Integer honks(start = 0, fixed = true), shifts(start = 0, fixed = true), shoves(start = 0, fixed = true);
equation
  der(x) = v;
  m*der(v) = gear*force + wind - drag*v;
  when horn then honks = pre(honks) + 1; end when;
  when change(gear) then shifts = pre(shifts) + 1; end when;
  when force > 5 then shoves = pre(shoves) + 1; end when;
  annotation(experiment(StopTime = 10));
end Cart;`;
