// Damaged and hostile links and zips either open or are refused with a message.
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { below, damaged, fuzz, oneOf, TIMEOUT } from "../tests/fuzzing.ts";
import { archivedWorkspace, writeArchive } from "./archive.ts";
import { decodeLink, encodeLink } from "./link.ts";
import { createWorkspace, WorkspaceError } from "./workspace.ts";
import { readArchive } from "./zip.ts";

const recording = {
  ...{ startTime: 0, stopTime: 2, seed: 1, model: "f1", origin: { x: 1 } },
  ...{ inputs: ["u"], changes: [[1, 0, 5]], states: ["x"], checkpoints: [[1, 0.5]] },
};
const seed = createWorkspace({
  name: "Übung",
  example: "decay",
  files: [
    { path: "a.mo", text: "model A end A;" },
    { path: "data/b.csv", text: "0,1\n" },
  ],
  model: "A",
  settings: { stopTime: 2, solver: "bdf" },
  setups: { B: { settings: { recording }, parameters: {}, view: {} } },
  parameters: { k: "1" },
  libraries: ["Mine"],
  view: { charts: [{ curves: [{ name: "x" }] }] },
});
const ODD_VALUES = [
  ...'null true 0 -0 1e999 [] {} [[]] [null] "" "\\ud800" "__proto__" "orrery.json" "../a.mo" "/" "a.mo"'.split(" "),
  '{"__proto__":{"polluted":1}}',
  '{"toString":1}',
  `${"[".repeat(20_000)}${"]".repeat(20_000)}`,
];

/** JSON for the value, in which a few parts are of another kind. */
function oddJson(value) {
  if (below(16) === 0) return oneOf(ODD_VALUES);
  if (Array.isArray(value)) return `[${value.map(oddJson)}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, field]) => `"${below(40) ? key : "__proto__"}":${oddJson(field)}`)}}`;
}

const linkOf = (packed) => `v1.${packed.toString("base64url").length}.${packed.toString("base64url")}`;
const json = Buffer.from(JSON.stringify(seed));
const zip = writeArchive(seed);
const ATTEMPTS = [
  () => decodeLink(damaged(Buffer.from(linkOf(deflateSync(json)))).toString()),
  () => decodeLink(linkOf(damaged(deflateSync(json)))),
  () => decodeLink(linkOf(deflateSync(damaged(json)))),
  () => decodeLink(linkOf(deflateSync(oddJson(seed)))),
  async () => archivedWorkspace(readArchive(damaged(zip))),
  async () => {
    const manifest = oddJson({ ...seed, format: 1, files: seed.files.map(({ path }) => path) });
    return archivedWorkspace(readArchive(zip).set("orrery.json", Buffer.from(manifest)));
  },
];

test("what opens can be shared and saved again", TIMEOUT, async () => {
  const share = await fuzz(600, async (round) => {
    const workspace = await ATTEMPTS[round % ATTEMPTS.length]().catch((error) => {
      if (!(error instanceof WorkspaceError)) throw error;
    });
    if (!workspace) return false;
    expect(JSON.stringify(await decodeLink(await encodeLink(workspace)))).toBe(JSON.stringify(workspace));
    expect(archivedWorkspace(readArchive(writeArchive(workspace)))?.files).toHaveLength(workspace.files.length);
    return true;
  });
  expect(share).toBeGreaterThan(0.02);
  expect({}).not.toHaveProperty("polluted");
});
