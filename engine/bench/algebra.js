// Large algebraic loops and matrix products. Ten times the size may cost twelve times as much.
import { measure, median, show } from "./measure.js";

const TENFOLD = 12;
const LINKS = 160;

/**
 * Times `mj_forward` of MuJoCo's own WebAssembly build on the chain of Links.mo, once V8 has optimised it.
 * @param {number} links
 * @returns {Promise<number>} Microseconds.
 */
async function timeMujoco(links) {
  const CALLS = 500;
  const mujoco = await (await import("@mujoco/mujoco")).default();
  const bodies = Array.from(
    { length: links },
    (_, k) => `<body pos="0 ${k > 0 ? -0.1 : 0} 0" euler="0 0 ${k > 0 ? 0 : 0.5}"><joint axis="0 0 1"/>
      <geom type="box" pos="0 -0.05 0" size="0.01 0.05 0.01" density="7700"/>`,
  );
  const model = mujoco.MjModel.from_xml_string(`<mujoco><compiler angle="radian"/>
    <option gravity="0 -9.81 0"><flag contact="disable"/></option>
    <worldbody>${bodies.join("")}${"</body>".repeat(links)}</worldbody></mujoco>`);
  const data = new mujoco.MjData(model);
  const batches = Array.from({ length: 15 }, () => {
    const began = performance.now();
    for (let call = 0; call < CALLS; call++) mujoco.mj_forward(model, data);
    return ((performance.now() - began) * 1000) / CALLS;
  });
  return median(batches);
}

/**
 * @param {number} links
 * @param {number} seconds Of the model's time.
 * @returns {{ evaluation: number, compile: number, code: number, memory: number }}
 */
function runChain(links, seconds) {
  // Adams's method, since a Jacobian counts as many evaluations.
  const settings = [`--stop-time=${seconds}`, "--tolerance=1e-10", "--solver=adams", "--quick"];
  const figure = measure(["engine/bench/Links.mo", `--set=n=${links}`, ...settings, "--variable=hinge[1].phi"], 1);
  return {
    evaluation: (figure("simulate_s") / figure("evaluations")) * 1e6,
    compile: figure("compile_s"),
    code: figure("code_bytes"),
    memory: figure("megabytes"),
  };
}

/** @returns {Promise<void>} */
async function chain() {
  const ours = runChain(LINKS, 10);
  const theirs = await timeMujoco(LINKS);
  show(`${LINKS} links: code`, ours.code, "bytes");
  show("an evaluation, with the solver's share", ours.evaluation, "µs");
  show("MuJoCo's mj_forward", theirs, "µs");
  show("ratio", ours.evaluation / theirs, "", 0.5);
  const [small, large] = [runChain(64, 3), runChain(640, 3)];
  show("64 → 640 links: an evaluation", large.evaluation / small.evaluation, "times", TENFOLD);
  show("compile", large.compile / small.compile, "times", TENFOLD);
  show("code", large.code / small.code, "times", TENFOLD);
  if (large.memory > 0) show("memory", large.memory / small.memory, "times", TENFOLD);
}

/** @returns {void} */
function mesh() {
  const run = (/** @type {number} */ n) => measure(["engine/bench/Mesh.mo", `--set=n=${n}`, "--variable=v[1,1]"], 1);
  const [small, large] = [run(32), run(100)];
  const tenfold = (/** @type {number} */ ratio) => ratio ** (1 / Math.log10((100 / 32) ** 2));
  show("100 × 100 resistors: whole command", large("whole_s"), "s", 10);
  show("at ten times the size: time", tenfold(large("whole_s") / small("whole_s")), "times", TENFOLD);
  if (large("megabytes") > 0) show("memory", tenfold(large("megabytes") / small("megabytes")), "times", TENFOLD);
}

/** @returns {void} */
function fullMatrix() {
  const figure = measure(["engine/bench/Consensus.mo", "--variable=x[1]"], 1);
  show("der(x) = A*x, 2,000 states: whole command", figure("whole_s"), "s", 5);
  if (figure("megabytes") > 0) show("peak memory", figure("megabytes"), "MB", 300);
}

/** @returns {Promise<void>} */
export async function algebra() {
  await chain();
  mesh();
  fullMatrix();
}
