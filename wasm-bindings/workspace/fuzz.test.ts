// Damaged and hostile links and zips either open or are refused with a message. FUZZ_SECONDS makes a long run of it.
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { archivedWorkspace, writeArchive } from "./archive.ts";
import { decodeLink, encodeLink } from "./link.ts";
import { createWorkspace, WorkspaceError } from "./workspace.ts";
import { readArchive } from "./zip.ts";

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const ROUNDS = 600;

const seed = createWorkspace({
  name: "Übung",
  example: "decay",
  files: [
    { path: "a.mo", text: "model A end A;" },
    { path: "data/b.csv", text: "0,1\n" },
  ],
  model: "A",
  settings: { stopTime: 2, solver: "bdf" },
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

let state = 1;
function below(count) {
  state = (state * 48271) % 2147483647;
  return state % count;
}

function damaged(bytes) {
  const result = [...bytes];
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const added = [[], [below(256)], [255, 255, 255, 127], result.slice(below(result.length + 1)).slice(0, 9)][
      below(4)
    ];
    result.splice(below(result.length + 1), below(2) ? added.length : below(4), ...added);
  }
  return Buffer.from(result);
}

/** JSON for the value, in which a few parts are of another kind. */
function oddJson(value) {
  if (below(16) === 0) return ODD_VALUES[below(ODD_VALUES.length)];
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

test("what opens can be shared and saved again", { timeout: 60_000 + 1000 * SECONDS }, async () => {
  const end = performance.now() + 1000 * SECONDS;
  let [rounds, opened] = [0, 0];
  for (; rounds < ROUNDS || performance.now() < end; rounds++) {
    const workspace = await ATTEMPTS[rounds % ATTEMPTS.length]().catch((error) => {
      if (!(error instanceof WorkspaceError)) throw error;
    });
    if (!workspace) continue;
    opened++;
    expect(JSON.stringify(await decodeLink(await encodeLink(workspace)))).toBe(JSON.stringify(workspace));
    expect(archivedWorkspace(readArchive(writeArchive(workspace)))?.files).toHaveLength(workspace.files.length);
  }
  expect(opened).toBeGreaterThan(rounds / 50);
  expect({}).not.toHaveProperty("polluted");
  if (SECONDS > 0) console.log(`${rounds} inputs, of which ${opened} opened`);
});
