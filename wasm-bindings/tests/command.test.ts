import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, onTestFinished, test } from "vitest";
import { writeArchive } from "../workspace/archive.ts";
import { fileFromBytes } from "../workspace/contents.ts";
import { encodeLink } from "../workspace/link.ts";
import { createWorkspace } from "../workspace/workspace.ts";
import { matFile } from "./mat.ts";
import { BALL, COMMAND, DECAY, ROOT, sandbox, table } from "./support.ts";

const simulate = (text, ...args) => sandbox({ "m.mo": text }).orrery("simulate", "m.mo", ...args);

describe("results", () => {
  test("defaults to 500 intervals from 0 to 1, and every public variable", () => {
    const result = simulate(DECAY);
    expect(result.stdout.split("\n")[0]).toBe('"time","x","y"');
    expect(result.stderr).toBe("");
    const { time, x } = table(result);
    expect([time.length, time[0], time.at(-1)]).toEqual([501, 0, 1]);
    expect(x.at(-1)).toBeCloseTo(Math.exp(-2), 4);
  });

  test("has a row before and after an event, and Booleans as 0 and 1", () => {
    const { time, v, rising } = table(simulate(BALL));
    const before = time.findIndex((t) => Math.abs(t - 1) < 1e-4);
    const after = time.findLastIndex((t) => Math.abs(t - 1) < 1e-4);
    expect(v[before]).toBeCloseTo(-10, 3);
    expect(v[after]).toBeCloseTo(5, 3);
    expect([rising[before], rising[after]]).toEqual([0, 1]);
    expect(time.at(-1)).toBe(1.8);
  });

  test("--variable takes aliases, parameters, derivatives, protected variables and arrays", () => {
    const model = `model M
      parameter Real p = 1/3;
      Real x(start = 0, fixed = true), alias = -x, a[2, 2] = {{1, 2}, {3, 4}}*time, 'a "b"' = 7;
    protected
      Real hidden = 2*time;
    equation
      der(x) = 5;
    end M;`;
    const names = ["alias", "p", "der(x)", "hidden", "a[2, 1]", "a[1]", `'a "b"'`];
    const columns = table(simulate(model, "--interval=1", ...names.flatMap((name) => ["--variable", name])));
    expect(columns).toEqual({
      time: [0, 1],
      alias: [0, expect.closeTo(-5, 6)],
      p: [1 / 3, 1 / 3],
      "der(x)": [5, 5],
      hidden: [0, 2],
      "a[2,1]": [0, 3],
      "a[1,1]": [0, 1],
      "a[1,2]": [0, 2],
      "'a \"b\"'": [7, 7],
    });
    expect(simulate(model).stdout).not.toContain("hidden");
  });

  test("no name becomes a spreadsheet's formula, whichever delimiter that expects", () => {
    const { orrery } = sandbox({ "m.mo": "model M Real '=1' = 1, 'a;=2; @b' = 2; end M;" });
    expect(Object.keys(table(orrery("simulate", "m.mo")))).toEqual(["time", "'=1'", "'a;'=2; '@b'"]);
  });

  test("flags override the annotation", () => {
    const { time } = table(simulate(BALL, "--start-time", "-1", "--stop-time=-0.5", "--interval", "0.25"));
    expect(time).toEqual([-1, -0.75, -0.5]);
    expect(table(simulate(BALL, "--stop-time", "0")).h.at(-1)).toBe(5);
  });

  test("--set takes expressions and structural parameters", () => {
    const model = "model M parameter Integer n = 1; parameter Real k = 1; Real x[n] = k*(1:n); end M;";
    expect(table(simulate(model, "--set", "n=3", "--set", "k = 2*5"))["x[3]"][0]).toBe(30);
  });

  test.each(["adams", "bdf", "ida", "rk-like"])("--solver %s is reported by --stats", (solver) => {
    const { folder, orrery } = sandbox({ "m.mo": BALL });
    const { h } = table(orrery("simulate", "m.mo", "--solver", solver, "--tolerance", "1e-9", "--stats", "s.json"));
    expect(h.at(-1)).toBeCloseTo(5 * 0.8 - 5 * 0.8 ** 2, 5);
    const stats = JSON.parse(readFileSync(join(folder, "s.json"), "utf8"));
    expect(stats).toMatchObject({ unknowns: 3, states: 2, solver });
    for (const key of ["code_bytes", "steps", "events", "compile_s", "simulate_s"]) {
      expect(stats[key], key).toBeGreaterThan(0);
    }
  });

  test("export writes a model that gives the same results", () => {
    const { orrery } = sandbox({ "m.mo": DECAY });
    expect(orrery("export", "m.mo", "--set", "k=3", "--output", "flat.mo").status).toBe(0);
    expect(table(orrery("simulate", "flat.mo")).x.at(-1)).toBeCloseTo(Math.exp(-3), 4);
  });
});

describe("exit status", () => {
  test("1, with the place and the line, for a wrong model", () => {
    const { status, stderr } = sandbox({ "m.mo": DECAY.replace("-k*x", "-kk*x") }).orrery("check", "m.mo");
    expect(status).toBe(1);
    expect(stderr).toMatch(/^m\.mo:6:13: error: .*kk.*\n +der\(x\) = -kk\*x;\n/);
  });

  test("0, silently, when check finds nothing", () => {
    expect(sandbox({ "m.mo": DECAY }).orrery("check", "m.mo")).toMatchObject({ status: 0, stdout: "", stderr: "" });
  });

  test.each([
    [[], /no command/],
    [["simulat", "m.mo"], /simulat/],
    [["simulate"], /PATH/],
    [["simulate", "absent.mo"], /absent\.mo/],
    [["simulate", "m.mo", "--library", "absent"], /absent/],
    [["simulate", "m.mo", "--stop"], /--stop/],
    [["simulate", "m.mo", "--stop-time", "1,5"], /1,5/],
    [["simulate", "m.mo", "--stop-time", "-1"], /stop time/i],
    [["simulate", "m.mo", "--interval", "0"], /interval/i],
    [["simulate", "m.mo", "--solver", "euler"], /euler/],
    [["simulate", "m.mo", "--set", "k"], /NAME=VALUE/],
    [["simulate", "m.mo", "--variable", "z"], /no variable z/],
    [["simulate", "m.mo", "--output", "absent/r.csv"], /cannot write/],
    [["check", "m.mo", "--stop-time", "2"], /--stop-time/],
  ])("2 for %j", (args, message) => {
    const { status, stderr, stdout } = sandbox({ "m.mo": DECAY }).orrery(...args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toMatch(message);
  });

  test("3 for a failed run, which leaves the output file as it was", () => {
    const model = 'model M Real x = time; equation assert(x < 0.5, "too far"); end M;';
    const { folder, orrery } = sandbox({ "m.mo": model, "r.csv": "kept" });
    const { status, stderr } = orrery("simulate", "m.mo", "--output", "r.csv");
    expect(status).toBe(3);
    expect(stderr).toMatch(/m\.mo:1:\d+: error: .*too far/);
    expect(readFileSync(join(folder, "r.csv"), "utf8")).toBe("kept");
    expect(readdirSync(folder).sort()).toEqual(["m.mo", "r.csv"]);
  });

  test("4 for a valid model that calls Fortran", () => {
    const wrapper = 'function f input Real u; output Real y; external "FORTRAN 77" y = homemade(u); end f;';
    const { status, stderr } = simulate(`${wrapper} model M Real x = f(time); end M;`);
    expect(status).toBe(4);
    expect(stderr).toContain("homemade");
  });

  test("0 for --help and --version", () => {
    const { orrery } = sandbox();
    expect(orrery("simulate", "--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--tolerance") });
    expect(orrery("--version").stdout.trim()).toBe(JSON.parse(readFileSync(join(ROOT, "package.json"))).version);
  });
});

describe("files as users save them", () => {
  test.each([
    ["CRLF", "m.mo", DECAY.replaceAll("\n", "\r\n")],
    ["a byte-order mark", "m.mo", `\ufeff${DECAY}`],
    ["tabs and no final newline", "m.mo", DECAY.replaceAll("  ", "\t").trim()],
    ["other scripts", "übung 1/減衰.mo", `// Zerfall über 🕑\n${DECAY.replace("Rate", "скорость")}`],
  ])("%s", (_, path, text) => {
    expect(table(sandbox({ [path]: text }).orrery("simulate", path))).toEqual(table(simulate(DECAY)));
  });

  test.each(["latin1", "utf16le"])("%s is named as not UTF-8", (encoding) => {
    const { status, stderr } = simulate(Buffer.from(DECAY.replace("Rate", "Größe"), encoding));
    expect(status).toBe(1);
    expect(stderr).toMatch(/m\.mo.*UTF-8/);
  });
});

describe("libraries, workspaces and links", () => {
  const LIBRARY = {
    "Lib/package.mo": "package Lib constant Real c = 4; end Lib;",
    "Lib/Ramp.mo": "within Lib; model Ramp Real y = c*time; end Ramp;",
    "Lib/Broken.mo": "within Lib; this is never looked up",
  };
  const under = (folder, convert = (text) => text) =>
    Object.fromEntries(Object.entries(LIBRARY).map(([path, text]) => [folder + path, convert(text)]));

  test.each([
    ["a package folder", LIBRARY, ["--library", "Lib/"], {}],
    ["a folder of packages", under("libs/"), ["--library", "libs"], {}],
    ["a zip of a package", { "l.zip": zipSync(under("", strToU8)) }, ["--library", "l.zip"], {}],
    ["a release's zip", { "l.zip": zipSync(under("Lib-1.0/", strToU8)) }, ["--library", "l.zip"], {}],
    ["MODELICAPATH", under("libs/"), [], { MODELICAPATH: "libs" }],
  ])("reads %s lazily", (_, files, args, env) => {
    expect(table(sandbox(files, env).orrery("simulate", "--model", "Lib.Ramp", ...args)).y.at(-1)).toBe(4);
  });

  test("a model reads a table that is given beside it, or in the same zip", () => {
    const files = {
      "m.mo": `model M
        Modelica.Blocks.Sources.CombiTimeTable u(tableOnFile = true, tableName = "t", fileName = "u.csv");
      end M;`,
      "u.csv": "0,0\n2,8\n",
    };
    const zip = zipSync({ lab: { "m.mo": strToU8(files["m.mo"]), "u.csv": strToU8(files["u.csv"]) } });
    const { orrery } = sandbox({ ...files, "lab.zip": zip });
    expect(table(orrery("simulate", "m.mo", "u.csv"))["u.y[1]"].at(-1)).toBe(4);
    expect(table(orrery("simulate", "lab.zip"))["u.y[1]"].at(-1)).toBe(4);
    expect(table(orrery("simulate", "./lab.zip"))["u.y[1]"].at(-1)).toBe(4);
  });

  const workspace = createWorkspace({
    files: [{ path: "both.mo", text: DECAY + BALL }],
    model: "Decay",
    settings: { stopTime: 2 },
    parameters: { k: "0.5" },
  });

  test("replays a link and a download alike, and flags override them", async () => {
    const { orrery } = sandbox({ "work.zip": writeArchive(workspace) });
    const linked = table(orrery("simulate", `https://example.org/#${await encodeLink(workspace)}`));
    expect(linked.x.at(-1)).toBeCloseTo(Math.exp(-1), 4);
    expect(table(orrery("simulate", "work.zip"))).toEqual(linked);
    expect(table(orrery("simulate", "work.zip", "--set", "k=1")).x.at(-1)).toBeCloseTo(Math.exp(-2), 4);
  });

  test("--model takes the values that the workspace keeps for that model", () => {
    const setups = { Ball: { settings: { stopTime: 0.5 }, parameters: {}, view: {} } };
    const { orrery } = sandbox({ "work.zip": writeArchive({ ...workspace, setups }) });
    expect(table(orrery("simulate", "work.zip", "--model", "Ball")).time.at(-1)).toBe(0.5);
  });

  test("refuses a cut link, a damaged zip, and a workspace without its library", async () => {
    const files = [...workspace.files, { path: "Mine.mo", text: "model Mine extends Lib.Ramp; end Mine;" }];
    const needy = writeArchive({ ...workspace, files, model: "Mine", parameters: {}, libraries: ["Lib 1.2"] });
    const { orrery } = sandbox({ ...LIBRARY, "bad.zip": "PK", "needy.zip": needy });
    const cut = `https://example.org/#${(await encodeLink(workspace)).slice(0, -20)}`;
    expect(orrery("simulate", cut)).toMatchObject({ status: 2, stderr: expect.stringMatching(/cut/) });
    expect(orrery("simulate", "bad.zip")).toMatchObject({ status: 2, stderr: expect.stringMatching(/damaged/) });
    expect(orrery("site", "out", "--library", "bad.zip")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/damaged/),
    });
    expect(orrery("simulate", "needy.zip")).toMatchObject({ status: 2, stderr: expect.stringMatching(/Lib/) });
    expect(orrery("simulate", "needy.zip", "--library", "Lib").status).toBe(0);
    expect(orrery("simulate", "needy.zip", "--model", "Decay").status, "Decay does not use it").toBe(0);
  });

  test("a package's download runs with its binary table", () => {
    const text = `model M Modelica.Blocks.Sources.CombiTimeTable u(tableOnFile = true, tableName = "t", fileName = "u.mat"); end M;`;
    const files = [{ path: "M.mo", text }, fileFromBytes("u.mat", matFile("t", [0, 2], [0, 8]))];
    const { orrery } = sandbox({ "work.zip": writeArchive(createWorkspace({ files })) });
    expect(table(orrery("simulate", "work.zip"))["u.y[1]"].at(-1)).toBe(4);
  });

  test("a model that was saved as UTF-16 into a download is named", () => {
    const files = [fileFromBytes("M.mo", Buffer.from(DECAY, "utf16le"))];
    const { orrery } = sandbox({ "work.zip": writeArchive(createWorkspace({ files })) });
    expect(orrery("simulate", "work.zip").stderr).toMatch(/M\.mo.*UTF-8/);
  });

  test("site writes the page with its notices and libraries", () => {
    const { folder, orrery } = sandbox(LIBRARY);
    expect(orrery("site", "out", "--library", "Lib").status).toBe(0);
    const read = (path) => readFileSync(join(folder, "out", path));
    expect(String(read("index.html"))).toContain("Orrery");
    expect(String(read("third-party-notices.txt"))).toContain("GNU LESSER GENERAL PUBLIC LICENSE");
    expect(JSON.parse(read("libraries/index.json"))).toEqual([{ name: "Lib", packages: ["Lib"], uses: [] }]);
    expect(Object.keys(unzipSync(read("libraries/Lib.zip"))).sort()).toEqual(Object.keys(LIBRARY).sort());
  });
});

test("serve hands out the page", async () => {
  const server = spawn(process.execPath, [COMMAND, "serve", "--port", "0"]);
  onTestFinished(() => server.kill());
  const said = String(await Promise.race([once(server.stdout, "data"), once(server.stderr, "data")]));
  expect(said).toContain("http://localhost:");
  const [address] = /http:\S+/.exec(said);
  expect(await (await fetch(address)).text()).toContain("Orrery");
  expect((await fetch(`${address}absent.js`)).status).toBe(404);
});
