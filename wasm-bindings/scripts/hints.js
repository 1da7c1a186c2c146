// Writes `engine.hints`, a custom section that tells V8 which functions to translate ahead. See command/hints.ts.
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { ROOT, stop } from "./shell.js";

/** Between them they have components, functions, events, index reduction and algebraic loops. */
const SAMPLES = ["events/BouncingBall.mo", "control/MotorServo.mo", "mechanics/SliderCrank.mo"];
/** Three fields of two bits: on first call or else in the background, and in both cases by the quick compiler. */
const IN_BACKGROUND = 0b01_01_11;
const SECTION_NAME = "compilationHints";
const HEADER_BYTES = 8;
const CODE_SECTION = 10;

/**
 * @param {number} value
 * @returns {number[]}
 */
const leb128 = (value) => (value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb128(value >>> 7)]);

/**
 * @param {Buffer} wasm
 * @returns {{ offset: number, functions: number }}
 */
function findCodeSection(wasm) {
  let at = HEADER_BYTES;
  /** @type {() => number} */
  const number = () => {
    const byte = wasm.readUInt8(at++);
    return byte < 0x80 ? byte : byte - 0x80 + 0x80 * number();
  };
  for (;;) {
    const [offset, id, size] = [at, number(), number()];
    if (id === CODE_SECTION) return { offset, functions: number() };
    at += size;
  }
}

/**
 * The numbers of the engine's functions that the command calls for a short run of an example.
 * @param {string} dist
 * @param {string} example
 * @returns {number[]}
 */
function functionsCalled(dist, example) {
  const command = [join(dist, "orrery.js"), "simulate", join(ROOT, "examples", example)];
  // V8 drops what it prints while a pipe is full, as one is on a busy machine.
  const trace = join(dist, "engine.trace");
  const output = openSync(trace, "w");
  const { status, stderr } = spawnSync(
    process.execPath,
    ["--trace-wasm-compilation-times", ...command, "--stop-time=0.01", `--output=${devNull}`],
    { encoding: "utf8", stdio: ["ignore", output, "pipe"] },
  );
  closeSync(output);
  const stdout = readFileSync(trace, "utf8");
  rmSync(trace);
  if (status !== 0) stop(`The engine cannot run ${example}:\n${stderr}`);
  const translated = [...stdout.matchAll(/(\w+)#(\d+) using Liftoff/g)];
  // The model has a module of its own.
  return translated.filter(([, module]) => module === translated[0]?.[1]).map(([, , number]) => Number(number));
}

/**
 * @param {string} dist The folder of the command and the engine.
 * @returns {void}
 */
export function writeHints(dist) {
  const path = join(dist, "engine.hints");
  rmSync(path, { force: true });
  const called = new Set(SAMPLES.flatMap((example) => functionsCalled(dist, example)));
  const wasm = readFileSync(join(dist, "engine.wasm"));
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(({ kind }) => kind === "function");
  const { offset, functions } = findCodeSection(wasm);
  const hints = Array.from({ length: functions }, (_, k) => (called.has(imports.length + k) ? IN_BACKGROUND : 0));
  const body = [SECTION_NAME.length, ...Buffer.from(SECTION_NAME), ...leb128(hints.length), ...hints];
  const section = Buffer.from([0, ...leb128(body.length), ...body]);
  writeFileSync(path, JSON.stringify({ engineBytes: wasm.length, offset, section: section.toString("base64") }));
}
