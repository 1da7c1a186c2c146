import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gunzipSync, strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, onTestFinished, test } from "vitest";
import { CATALOGUE } from "../workspace/catalogue.ts";
import { encodeLink } from "../workspace/link.ts";
import { COMMAND, sandbox, table } from "./support.ts";

const zipOf = (files, top = "repository-1.0/") =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [top + path, strToU8(text)])));

/** Stands for the full library. Its `Constants.pi` is its version's first digit, which tells which one is in use. */
const standard = (version) => ({
  "Modelica/package.mo": `package Modelica
    package Constants constant Real pi = ${version[0]}; end Constants;
    annotation(version = "${version}", uses(Complex(version = "${version}")), Documentation(info = "<html>Read me</html>"));
  end Modelica;`,
  "Modelica/Fluid.mo": "within Modelica; package Fluid model Tank Real y = Constants.pi; end Tank; end Fluid;",
  "Modelica/Resources/Library/solver.so": "machine code",
  "Complex.mo": "record Complex Real re, im; end Complex;",
  "ModelicaTest/package.mo": "package ModelicaTest end ModelicaTest;",
});
const library = (name, uses, value) => ({
  [`${name}/package.mo`]: `package ${name} model A Real y = ${value}; end A; annotation(uses(${uses})); end ${name};`,
});
const RELEASES = {
  "/Modelica/4.1.0": zipOf(standard("4.1.0")),
  "/Modelica/3.2.3": zipOf(standard("3.2.3")),
  "/Pumps/2.0": zipOf(
    library("Pumps", 'Complex(version = "4.0.0"), Modelica(version = "4.0.0")', "10*Modelica.Constants.pi"),
  ),
  "/Pumps/1.0": zipOf(library("Pumps", 'Modelica(version = "3.2.2")', "100*Modelica.Constants.pi")),
  "/Plant/1.0": zipOf(library("Plant", 'Pumps(version = "2.0"), Rare(version = "1")', "1")),
};

/** A Modelica folder whose catalogue gives every library, the well-known ones too, an address on a local server. */
async function catalogued(files = {}, releases = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const release = { ...RELEASES, ...releases }[request.url];
    if (typeof release === "function") release(response);
    else response.writeHead(release ? 200 : 404).end(release);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => server.close());
  const listings = [...CATALOGUE, ["Pumps", { versions: ["2.0", "1.0"] }], ["Plant", { versions: ["1.0"] }]];
  const catalogue = Object.fromEntries(
    listings.map(([name, listing]) => [
      name,
      { ...listing, url: `http://127.0.0.1:${server.address().port}/${name}/{version}` },
    ]),
  );
  catalogue.Modelica.versions = ["4.1.0", "3.2.3"];
  const { folder, orrery } = sandbox({ ...files, "installed/catalogue.json": JSON.stringify(catalogue) });
  // The server answers from this process, so the command must not block it.
  const install = (...args) =>
    new Promise((ended) => {
      const options = { cwd: folder, env: { ...process.env, ORRERY_LIBRARIES: "installed" } };
      execFile(process.execPath, [COMMAND, "install", ...args], options, (error, stdout, stderr) =>
        ended({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  const installed = () =>
    readdirSync(join(folder, "installed"))
      .filter((name) => name !== "catalogue.json")
      .sort();
  return {
    folder,
    orrery,
    install,
    installed,
    requests,
    catalogue,
    y: (...args) => table(orrery("simulate", ...args)).y.at(-1),
  };
}

describe("orrery install", () => {
  test("brings a library and those it uses, each once, and says what it cannot get", async () => {
    const { folder, install, installed, requests } = await catalogued();
    expect(await install("Plant")).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/warning: Plant uses Rare 1/),
    });
    expect(installed()).toEqual(["Complex 4.1.0.mo", "Modelica 4.1.0", "Plant 1.0", "Pumps 2.0"]);
    expect(readdirSync(join(folder, "installed/Modelica 4.1.0")).sort()).toEqual(["Fluid.mo", "package.mo"]);
    expect(await install("pumps@2.0")).toMatchObject({ status: 0, stderr: expect.stringMatching(/installed already/) });
    expect(requests).toEqual(["/Plant/1.0", "/Pumps/2.0", "/Modelica/4.1.0"]);
    expect((await install()).stdout).toMatch(/Pumps +2\.0 \(installed\), 1\.0\n/);
  });

  test.each([
    ["a package's contents", zipOf({ "package.mo": "package Plant end Plant;" }, ""), "Plant 1.0"],
    ["a repository that is the package", zipOf({ "package.mo": "within ;\npackage Plant end Plant;" }), "Plant 1.0"],
    ["a folder with a version", zipOf({ "src/Plant 1.0/package.mo": "\ufeffpackage Plant end Plant;" }), "Plant 1.0"],
    ["a single file", zipOf({ "Plant.mo": "package Plant end Plant;" }), "Plant 1.0.mo"],
  ])("takes a zip of %s", async (_, zip, entry) => {
    const { install, installed } = await catalogued({}, { "/Plant/1.0": zip });
    expect((await install("Plant")).status).toBe(0);
    expect(installed()).toEqual([entry]);
  });

  const whole = RELEASES["/Modelica/4.1.0"];
  const cut = (response) =>
    response.writeHead(200, { "Content-Length": whole.length }).write(whole.slice(0, 300), () => response.destroy());
  test.each([
    ["is not there", undefined, /status 404/],
    ["is cut short", cut, /cut short/],
    ["ends early", whole.slice(0, -40), /damaged or incomplete/],
    ["is refused", (response) => response.destroy(), /cannot get Modelica 4\.1\.0/],
    ["is a web page", strToU8("<html>Please sign in</html>"), /damaged or incomplete/],
    ["holds another library", RELEASES["/Plant/1.0"], /no library called Modelica/],
    [
      "climbs out of its folder",
      zipOf({ ...standard("4.1.0"), "Modelica/../../../../out.mo": "" }),
      /leaves its folder/,
    ],
    [
      "climbs out with backslashes",
      zipOf({ ...standard("4.1.0"), "Modelica\\..\\..\\out.mo": "" }),
      /leaves its folder/,
    ],
    ["cannot be written", zipOf({ ...standard("4.1.0"), "Modelica/Fluid.mo/a": "" }), /cannot write/],
  ])("installs nothing if a used library's download %s", async (_, release, message) => {
    const { folder, install, installed } = await catalogued({}, { "/Modelica/4.1.0": release });
    expect(await install("Pumps")).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
    expect(installed()).toEqual([]);
    expect(readdirSync(folder)).toEqual(["installed"]);
  });

  test("refuses an unknown name or version, and a faulty catalogue, before any download", async () => {
    const { folder, install, requests, catalogue } = await catalogued();
    const refusal = async (...args) => {
      const { status, stderr } = await install(...args);
      expect(status).toBe(2);
      return stderr;
    };
    expect(await refusal("Plant", "Nothing")).toMatch(/no library Nothing/);
    expect(await refusal("Pumps@3")).toMatch(/has Pumps 2\.0, 1\.0, but not 3/);
    expect(await refusal("Pumps@../x")).toMatch(/NAME@VERSION/);
    const own = JSON.stringify({ ...catalogue, Plant: { ...catalogue.Plant, versions: ["../1"] } });
    writeFileSync(join(folder, "own.json"), own);
    expect(await refusal("Plant", "--catalogue", "own.json")).toMatch(/own\.json.*Plant\.versions\.0: not a version/);
    writeFileSync(join(folder, "own.json"), own.slice(0, -1));
    expect(await refusal("Plant", "--catalogue", "own.json")).toMatch(/own\.json is not a catalogue/);
    expect(requests).toEqual([]);
  });
});

describe("an installed library", () => {
  const MODELS = {
    "plain.mo": "model M Real y = Modelica.Constants.pi; end M;",
    "tank.mo": "model M extends Modelica.Fluid.Tank; end M;",
    "old.mo": 'model M extends Modelica.Fluid.Tank; annotation(uses(Modelica(version = "3.2.1"))); end M;',
    "pump.mo": 'model M extends Pumps.A; annotation(uses(Pumps(version = "1.0"))); end M;',
    "slip.mo": "model M extends Modelica.Fluid.Tnak; end M;",
    "own/Pumps/package.mo": "package Pumps model A Real y = 7; end A; end Pumps;",
  };

  test("is loaded only for want of it, in the version that is asked for", async () => {
    const { orrery, install, y } = await catalogued(MODELS);
    expect(orrery("check", "tank.mo")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/orrery install Modelica\n/),
    });
    expect(orrery("check", "old.mo").stderr).toMatch(/orrery install Modelica@3\.2\.3\n/);
    await install("Pumps@1.0", "Pumps@2.0");
    expect(y("plain.mo")).toBe(Math.PI);
    expect(y("plain.mo", "--library", "Modelica@3.2.3")).toBe(3);
    expect(y("tank.mo")).toBe(4);
    expect(y("old.mo")).toBe(3);
    expect(y("--model", "Modelica.Fluid.Tank")).toBe(4);
    expect(y("--model", "Pumps.A")).toBe(40);
    expect(y("pump.mo")).toBe(300);
    expect(y("pump.mo", "--library", "own")).toBe(7);
    expect(orrery("check", "tank.mo")).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/Modelica 4\.1\.0 is used/),
    });
    expect(orrery("check", "slip.mo")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/'Modelica\.Fluid' has no element 'Tnak'/),
    });
    expect(orrery("check", "plain.mo", "--library", "Pumps@1.1").status).toBe(2);
  });

  test("serves a link that records it", async () => {
    const { orrery, install, y } = await catalogued();
    const link = async (...libraries) =>
      `#${await encodeLink({ files: [{ path: "M.mo", text: MODELS["plain.mo"] }], libraries })}`;
    expect(orrery("simulate", await link("Modelica 4.1.0")).stderr).toMatch(/run orrery install Modelica@4\.1\.0/);
    await install("Modelica");
    expect(y(await link("Modelica 4.1.0"))).toBe(4);
    expect(y(await link())).toBe(Math.PI);
    expect(orrery("simulate", await link("Modelica 4.0.0")).stderr).toMatch(/made with Modelica 4\.0\.0/);
  });

  test("goes into a site with those it uses, and the standard library has a lean edition", async () => {
    const { folder, orrery, install } = await catalogued();
    await install("Plant");
    const read = (site, name) => readFileSync(join(folder, site, "libraries", name));
    const index = (site, ...args) => {
      expect(orrery("site", site, ...args).status).toBe(0);
      return JSON.parse(read(site, "index.json"));
    };
    const modelica = { name: "Modelica 4.1.0", packages: ["Modelica", "Complex"], uses: [] };
    expect(index("a")).toEqual([{ ...modelica, onDemand: true }]);
    const lean = unzipSync(gunzipSync(read("a", "Modelica 4.1.0.lean.bin")));
    expect(strFromU8(lean["Modelica 4.1.0/package.mo"])).toMatch(/Documentation\(info = "" +\)/);
    expect(index("b", "--library", "Plant", "--no-built-in").map(({ name, onDemand }) => [name, onDemand])).toEqual([
      ["Plant", undefined],
      ["Pumps", undefined],
      ["Modelica 4.1.0", undefined],
    ]);
    expect(existsSync(join(folder, "b/libraries/Modelica 4.1.0.lean.bin"))).toBe(false);
  });
});

test("a site serves the packages that lie beside the standard library apart from it", () => {
  const { folder, orrery } = sandbox(
    Object.fromEntries(Object.entries(standard("4.1.0")).map(([path, text]) => [`all/${path}`, text])),
  );
  expect(orrery("site", "out", "--library", "all").status).toBe(0);
  expect(JSON.parse(readFileSync(join(folder, "out/libraries/index.json")))).toEqual([
    { name: "Modelica 4.1.0", packages: ["Modelica", "Complex"], uses: [], onDemand: true },
    { name: "ModelicaTest", packages: ["ModelicaTest"], uses: [] },
  ]);
});

test("the list of libraries has each of the catalogue's, and comes with no other message", () => {
  const { status, stdout, stderr } = sandbox().orrery("install");
  expect([status, stderr]).toEqual([0, ""]);
  for (const name of CATALOGUE.keys()) expect(stdout).toContain(name);
});
