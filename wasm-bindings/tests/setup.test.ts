import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { obstacle } from "../scripts/system.js";
import { ROOT } from "./support.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const tracked = (...paths) =>
  execFileSync("git", ["ls-files", ...paths], { cwd: ROOT, encoding: "utf8" })
    .trim()
    .split("\n");
const rangeOf = (folder) => JSON.parse(read(`${folder}/package.json`)).engines.node;

test("npm start stops at once on Windows, and names WSL", () => {
  const pretend = 'data:text/javascript,Object.defineProperty(process, "platform", { value: "win32" })';
  const script = join(ROOT, "wasm-bindings/scripts/start.js");
  const ended = spawnSync(process.execPath, ["--import", pretend, script], { encoding: "utf8", timeout: 60_000 });
  expect(ended).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("WSL") });
});

test("the Node versions that we admit are those that both Vite and Vitest do", () => {
  const admits = (folder, node) => obstacle("linux", node, rangeOf(folder)) === undefined;
  const versions = ["18.20.0", "20.18.3", "20.19.0", "21.7.3", "22.11.0", "22.12.0", "23.11.0", "24.0.0", "26.1.0"];
  const ours = versions.filter((node) => admits(".", node));
  expect(ours).toEqual(["20.19.0", "22.12.0", "24.0.0", "26.1.0"]);
  expect(ours).toEqual(
    versions.filter((node) => admits("node_modules/vite", node) && admits("node_modules/vitest", node)),
  );
});

test("no instruction has npm fetch a package by our name, which is a stranger's there", () => {
  const fetching = /\b(npx|npm (exec|install|i|add))( -\S+)* orrery\b/;
  expect(tracked("*.md", "*.yml").filter((path) => fetching.test(read(path)))).toEqual([]);
});

test("the page comes with the source that relinking KLU needs", () => {
  expect(read("web/dist/third-party-notices.txt")).toContain("orrery-source.zip");
  const held = Object.keys(unzipSync(readFileSync(join(ROOT, "web/dist/orrery-source.zip"))));
  const needed = tracked("engine", "wasm-bindings", "web", "examples", "CMake*", "package*");
  expect(needed.filter((path) => !/(^|\/)\./.test(path) && !held.includes(`orrery/${path}`))).toEqual([]);
});
