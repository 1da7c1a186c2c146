// Times the frames of live runs that are never left alone: at each, every Real input moves, and a shape is dragged.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, stop } from "../../wasm-bindings/scripts/shell.js";
import { show } from "./measure.js";

/** @typedef {import("../../wasm-bindings/api/index.ts").Model} Model */

const FRAMES_PER_SECOND = 60;
const PIECES = "examples/live";

/**
 * Gives the milliseconds of each frame. A run that ends, as a lander's does, goes back to its start.
 * @param {typeof import("../../wasm-bindings/api/index.ts").POSE} pose
 * @param {Model} model
 * @param {number} seconds
 * @param {(second: number) => void} [eachSecond]
 * @returns {Float64Array}
 */
function play(pose, model, seconds, eachSecond) {
  const live = model.live();
  const start = live.save();
  const controls = model.controls().filter(({ parameter }) => !parameter);
  const { speed = 1 } = model.liveDefaults();
  const shape = live.grabbable().at(-1);
  const [x = 0, y = 0, z = 0] = live.poses().subarray((shape ?? 0) * pose.stride + pose.position);
  if (shape !== undefined) live.grab(shape, [x, y, z], { frequency: 20 / speed });
  const reach = 0.2 * Math.hypot(x, y, z);
  let { time } = start;
  return Float64Array.from({ length: seconds * FRAMES_PER_SECOND }, (_, frame) => {
    const phase = (2 * frame) / FRAMES_PER_SECOND;
    const values = controls.map(({ name, type, min = -1, max = 1 }, k) => {
      const share = (1 + Math.sin(phase / (k + 1))) / 2;
      return [name, type === "Real" ? min + share * (max - min) : Math.round(share)];
    });
    const began = performance.now();
    live.set(Object.fromEntries(values));
    live.drag([x + reach * Math.sin(phase), y + reach * (1 - Math.cos(phase)), z]);
    const progress = live.advance(time + speed / FRAMES_PER_SECOND);
    const took = performance.now() - began;
    if (progress.status === "failed") stop(progress.diagnostics.map(({ text }) => text).join(""));
    ({ time } = progress.status === "done" ? live.restore(start) : progress);
    if (frame % FRAMES_PER_SECOND === 0) eachSecond?.(frame / FRAMES_PER_SECOND);
    return took;
  });
}

/** @returns {Promise<void>} */
export async function live() {
  /** @type {import("../../wasm-bindings/api/index.ts")} */
  const { loadEngine, POSE } = await import(pathToFileURL(join(ROOT, "wasm-bindings/dist/index.js")).href);
  /** @type {(path: string, parameters?: Record<string, string>) => Promise<Model>} */
  const compile = async (path, parameters) => {
    const engine = await loadEngine();
    engine.setFiles([{ path, text: readFileSync(join(ROOT, path), "utf8") }]);
    return engine.compile(undefined, parameters, { live: true });
  };

  const chain = await compile("engine/bench/Links.mo");
  let afterMinute = 0;
  play(POSE, chain, 600, (second) => {
    if (second === 60) afterMinute = process.memoryUsage.rss();
  });
  const growth = process.memoryUsage.rss() - afterMinute;
  show("chain of bodies: memory from 1 to 10 minutes", growth / 1e6, "MB", 10);

  const pieces = readdirSync(join(ROOT, PIECES));
  const paths = [
    ...["engine/bench/Links.mo", "engine/bench/Chain.mo"],
    ...["examples/mechanics/PendulumWave.mo", "examples/mechanics/NewtonsCradle.mo"],
    ...pieces.filter((name) => name.endsWith(".mo")).map((name) => `${PIECES}/${name}`),
  ];
  for (const path of paths) {
    const model = await compile(path, path.endsWith("/Chain.mo") ? { n: "20" } : {});
    const before = process.cpuUsage();
    const frames = play(POSE, model, 20).sort();
    const { user, system } = process.cpuUsage(before);
    const name = basename(path, ".mo");
    show(`${name}: mean frame`, frames.reduce((sum, each) => sum + each) / frames.length, "ms", 4);
    show(`${name}: processor time for each`, (user + system) / 1000 / frames.length, "ms");
    show(`${name}: 99 frames in 100 within`, frames[Math.floor(0.99 * frames.length)] ?? Number.NaN, "ms");
  }
}
