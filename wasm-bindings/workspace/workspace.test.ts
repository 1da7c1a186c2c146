import { deflateSync } from "node:zlib";
import { strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { archivedWorkspace, writeArchive } from "./archive.ts";
import { fileFromBytes } from "./contents.ts";
import { packLibrary } from "./library.ts";
import { decodeLink, encodeLink, MAX_LINK_BYTES } from "./link.ts";
import { createWorkspace, decodeText, WorkspaceError } from "./workspace.ts";
import { indexArchive, readArchive } from "./zip.ts";

const whole = createWorkspace({
  name: "Übung 3 – 振り子",
  files: [
    {
      path: "Decay.mo",
      text: 'model Decay "é"\r\n  parameter Real k = 1;\r\n  Real x(start = 1);\r\nequation\r\n  der(x) = -k*x;\r\nend Decay;',
    },
    { path: "data/x.csv", text: "time,x\n0,1\n" },
  ],
  model: "Decay",
  settings: { stopTime: 2.5, tolerance: 1e-9, solver: "bdf" },
  parameters: { k: "0.30000000000000004" },
  libraries: ["Mine 1.0"],
  engine: "0.1.0",
  view: { charts: [{ curves: [{ name: "x" }], logY: true }], camera: { position: [1, 2, 3], target: [0, 0, 0] } },
});

// Links and archives that releases have written. Add one for each new format, and never change one.
const RELEASED_LINKS = [
  "v1.460.eJxVkTFOw0AQRa-y-hWgibEJFGyUjpYG0aA4xcYezCr2OqwnwSiyhCgRBRItF6BAHIKbgOAcyHYAsd3-mb_z5-0azhQMjben2dJlaqjebx7V1_3rx-3d58sDCOc25wp6ssbCyAU0jjgx10FRgiBcCzSKMuVcdbqK8fYcI_axU2phvClY2KsTNrmaq7GKRn2pE-qtSoyXVt7udL5cGrGl63tS9lv1thqrwXyn7usu7ceM0NBvoNSI2a2DpFr9RRJbMNWxCymKHZop9SF_4oNQsYh1WQW9RiXl4tS2HPaCA4KUOXvjEoaOeHBIqMp8xR4as_QcDeF3sc49h0YYDMP_Z79tzO3MG287gDi2jlUUhJgS2GXWcWdsFcLK8lX7WHJhvPS8k6VfbdBvPqnuNsnL7Axa_JLbW2IK9qa1LsrKtvSgJxHt0XBKEOMzFuhJSCGF06ZpvgE7pqHE",
];
const RELEASED_ARCHIVES = [
  "UEsDBBQAAAAIAI9dmV1kSSAHVwAAAGcAAAAIAAAARGVjYXkubW/LzU9JzVFwSU1OrFRQOrxSiZdLQaEgsSgxN7UktUghKDUxRyFbwVbB0BokAeZWaBSXJBaVgAQ1gaKphaWJJZn5eSD5lNQijQpNoIxutlYFSC4vBWK0NQBQSwMEFAAAAAgAj12ZXWcagX8NAAAACwAAAAoAAABkYXRhL3guY3N2K8nMTdWp4DLQMeQCAFBLAwQUAAAACACPXZld5adHdTEBAABqAgAACwAAAG9ycmVyeS5qc29uXVIxTsQwEOzvFZZrCMkFCqhp6WgQonCSTbBI7NPGCYdQJESJKJBo+QLiEfwEBO/A6zhxDjfZnZ2dnXV8v2KMlxobYfgJS/YoVaIBm/DPt6xTFUvZ18Mr+33++H58+nl/4Y5TyhpaS7q0iU1PIRd3UaNd0eaFMOJgG+Vtzy1w5VoaXUBNuo48yrRgjFQVKZETQozenEtnYB0deTmja0ChckIT2D/2cKvrHpAks6KkQYMT3Qi0GxjAhewNseIojXfPYeiqZYYC5XKrM6mAJVEcdgBVWWzUooIDewm3YVJ+LdAEEebxsdZhvxjwv+440+1vaep0hjl2Pjy11tWFpRrswIMjz3N4bqVQzNboanQrjdRqx4L76+NZhzD10TyQG4EV0DMJrXHgL8Op1X3J07Aa/gBQSwECFAAUAAAACACPXZldZEkgB1cAAABnAAAACAAAAAAAAAAAAAAAAAAAAAAARGVjYXkubW9QSwECFAAUAAAACACPXZldZxqBfw0AAAALAAAACgAAAAAAAAAAAAAAAAB9AAAAZGF0YS94LmNzdlBLAQIUABQAAAAIAI9dmV3lp0d1MQEAAGoCAAALAAAAAAAAAAAAAAAAALIAAABvcnJlcnkuanNvblBLBQYAAAAAAwADAKcAAAAMAgAAAAA=",
];

const FORMAT_2 = {
  workspace: createWorkspace({
    name: "Lab",
    files: [
      { path: "Lab/package.mo", text: "package Lab end Lab;", bom: true },
      { path: "Lab/u.mat", text: "", base64: "AAH/" },
    ],
    model: "Lab.A",
    setups: { "Lab.B": { settings: { stopTime: 2 }, parameters: { k: "3" }, view: { zoom: [0, 1] } } },
  }),
  link: "v2.234.eJxVjr0KwkAQhF9Fpl4S_7A4q1hZpLQTi42uGvRyR26jYrh3l0sEsdrhm5llejRsBQYlVyCc67sEmH0Pz3odce75eOOLZNaBoPJSGHzZpORqIs0p3TUIlbMw2nYS6e9Fl1nWXzslOchqCYOi2OaIB4J1J7mP-awAIYh2PsD0A9kkEUS1bi4DDOr8rk7b55HguWUrKu3g3WCwQCQ8ankm8HZp2H5Ks0OMMX4AIftNhg",
  zip: "UEsDBBQAAAAIAGo3IV5PvFaVFwAAABcAAAAOAAAATGFiL3BhY2thZ2UubW97v3t/QWJydmJ6qoJPYpJCal4KiLYGAFBLAwQUAAAACABqNyFe3gdYywUAAAADAAAACQAAAExhYi91Lm1hdGNg/A8AUEsDBBQAAAAIAGo3IV4nIyTqugAAAI0BAAALAAAAb3JyZXJ5Lmpzb25dkLEOwiAQhnefomE2qHVz09nRzXSgShvSUgilmtj03b07KLUyAP/H3X/cjZssY5VxWnh2yvItyk5oCYJdRckIVKqVPZA7CJDAd1Y8GlFLrg2FRDpw9AFdUJ42T9lGJ34OXr30XnU12o0TESscFPTS/bCXku9FQc5g6TWV4pck/0wjQ+qNvSnqJY+U/OhxXXVJavC/R+xhHT//aIn8GKPTUMLaz+G4DulezG504h76alXphFNhtsVm+gJQSwECFAAUAAAACABqNyFeT7xWlRcAAAAXAAAADgAAAAAAAAAAAAAAAAAAAAAATGFiL3BhY2thZ2UubW9QSwECFAAUAAAACABqNyFe3gdYywUAAAADAAAACQAAAAAAAAAAAAAAAABDAAAATGFiL3UubWF0UEsBAhQAFAAAAAgAajchXicjJOq6AAAAjQEAAAsAAAAAAAAAAAAAAAAAbwAAAG9ycmVyeS5qc29uUEsFBgAAAAADAAMArAAAAFIBAAAAAA==",
};

test("a link and an archive of format 2 open whole", async () => {
  expect(await decodeLink(FORMAT_2.link)).toEqual(FORMAT_2.workspace);
  expect(archivedWorkspace(readArchive(Buffer.from(FORMAT_2.zip, "base64")))).toEqual(FORMAT_2.workspace);
});

function linkOf(json, format = 1) {
  const data = deflateSync(json).toString("base64url");
  return `v${format}.${data.length}.${data}`;
}

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

describe("links", () => {
  test.each(RELEASED_LINKS)("a released link opens whole (%#)", async (link) => {
    expect(await decodeLink(`https://example.org/orrery/#${link}`)).toEqual(whole);
  });

  test("a link survives being wrapped by mail and ending a sentence", async () => {
    const link = await encodeLink(whole);
    expect(await decodeLink(`#${link.slice(0, 70)}%0D%0A${link.slice(70, 140)}\n ${link.slice(140)}).`)).toEqual(whole);
  });

  test("wherever a link is cut, it says so", async () => {
    const link = await encodeLink(whole);
    for (let length = 2; length < link.length; length++) {
      await expect(decodeLink(link.slice(0, length))).rejects.toThrow("cut short");
    }
  });

  test("a changed character never opens as something else", async () => {
    const link = await encodeLink(whole);
    for (let at = 0; at < link.length; at++) {
      const changed = link.slice(0, at) + (link[at] === "A" ? "B" : "A") + link.slice(at + 1);
      const outcome = await decodeLink(changed).catch((error) => error);
      if (!(outcome instanceof WorkspaceError)) expect(outcome).toEqual(whole);
    }
  });

  test("a short link names an example", async () => {
    expect(await decodeLink("#example=bouncing-ball")).toMatchObject({ example: "bouncing-ball", files: [] });
  });

  test.each([
    [linkOf("{}", 3), "newer Orrery"],
    [linkOf('{"files":[{"path":"a.mo","text":3}]}'), "files.0.text"],
    [linkOf('{"files":[{"path":"a.mo","text":""},{"path":"a.mo","text":""}]}'), "two files have one name"],
    [linkOf(`{"name":"${"a".repeat(MAX_LINK_BYTES)}"}`), "limit of 16 MB"],
    ["#introduction", "not an Orrery link"],
  ])("a bad link is refused with its cause (%#)", async (link, cause) => {
    await expect(decodeLink(link)).rejects.toThrow(cause);
  });
});

describe("archives", () => {
  test.each(RELEASED_ARCHIVES)("a released archive opens whole (%#)", (zip) => {
    expect(archivedWorkspace(readArchive(Buffer.from(zip, "base64")))).toEqual(whole);
  });

  test("a download opens after being unpacked and zipped again with its folder", () => {
    const entries = Object.entries(unzipSync(writeArchive(whole))).map(([path, bytes]) => [`Homework\\${path}`, bytes]);
    const zip = zipSync({ ...Object.fromEntries(entries), "__MACOSX/Homework/._orrery.json": new Uint8Array([0, 5]) });
    expect(archivedWorkspace(readArchive(zip))).toEqual(whole);
  });

  test("a download opens after macOS has respelt the accents in its names", () => {
    const zip = zipOf({ "orrery.json": '{"format":1,"files":["\u00dcbung.mo"]}', "U\u0308bung.mo": "text" });
    expect(archivedWorkspace(readArchive(zip)).files).toEqual([{ path: "\u00dcbung.mo", text: "text" }]);
  });

  /** Overwrites a 16-bit field of each entry in the zip's directory. */
  function patched(zip, offset, value) {
    const bytes = Buffer.from(zip);
    for (const { index } of bytes.toString("latin1").matchAll(new RegExp(String.fromCharCode(80, 75, 1, 2), "g"))) {
      bytes.writeUInt16LE(value, index + offset);
    }
    return bytes;
  }

  test("a download opens after being zipped by a program that does not mark its names as UTF-8", () => {
    const workspace = createWorkspace({ name: "Waves", files: [{ path: "Dämpfer 振.mo", text: "text" }] });
    const flags = 8;
    expect(archivedWorkspace(readArchive(patched(writeArchive(workspace), flags, 0)))).toEqual(workspace);
  });

  test("the names in any such zip keep their letters", () => {
    const zip = patched(zipOf({ "P/Größe.csv": "0,1" }), 8, 0);
    expect([...readArchive(zip).keys()]).toEqual(["P/Größe.csv"]);
  });

  test("a zip of another compression is not called damaged", () => {
    const [method, bzip2] = [10, 12];
    expect(() => readArchive(patched(writeArchive(whole), method, bzip2))).toThrow("not compressed with Deflate");
  });

  test("a zip with a wrong checksum is refused, and a locked one is called locked", () => {
    const [flags, checksum] = [8, 16];
    expect(() => readArchive(patched(writeArchive(whole), checksum, 7))).toThrow(
      "Decay.mo does not match its checksum",
    );
    expect(() => readArchive(patched(writeArchive(whole), flags, 1))).toThrow("locked with a password");
  });

  test("a download takes up files that were added, renamed and deleted after it was unpacked", () => {
    const view = { charts: [{ curves: [{ name: "x", file: "data/x.csv" }] }] };
    const files = [...whole.files, { path: "notes.txt", text: "gone" }];
    const entries = readArchive(writeArchive({ ...whole, files, view }));
    entries.set("run 1.csv", entries.get("data/x.csv")).set("New.mo", strToU8("model New end New;"));
    for (const path of ["data/x.csv", "notes.txt"]) entries.delete(path);
    const reopened = archivedWorkspace(entries);
    expect(reopened.files.map(({ path }) => path)).toEqual(["Decay.mo", "run 1.csv", "New.mo"]);
    expect(reopened.view.charts[0].curves[0].file).toBe("run 1.csv");
  });

  test("every kind of file comes back byte for byte, through a link too", async () => {
    const originals = {
      "P/package.mo": Buffer.from("\ufeffpackage P\r\nend P;\n"),
      "P/README": Buffer.from("Größe", "latin1"),
      "P/.gitignore": Buffer.from("*.log"),
      "P/empty": Buffer.alloc(0),
      "P/a.png": Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)),
    };
    const files = Object.entries(originals).map(([path, bytes]) => fileFromBytes(path, bytes));
    const entries = readArchive(writeArchive(await decodeLink(await encodeLink(createWorkspace({ files })))));
    for (const [path, bytes] of Object.entries(originals)) expect(Buffer.from(entries.get(path)), path).toEqual(bytes);
  });

  test("bad zips and bad text are refused with their cause", () => {
    expect(() => readArchive(zipOf({ "../a.mo": "" }))).toThrow("leaves its folder");
    expect(() => readArchive(writeArchive(whole).slice(0, 200))).toThrow("damaged");
    const manifest = '{"format":1,"files":["a.mo"]}';
    expect(() => archivedWorkspace(readArchive(zipOf({ "orrery.json": manifest })))).toThrow("lists a.mo");
    expect(() => decodeText("a.mo", new Uint8Array([0x22, 0xe9, 0x22]))).toThrow("a.mo is not UTF-8");
  });
});

describe("libraries", () => {
  const text = 'package Lib\n  annotation(uses(Modelica(version = "4.0.0")), version = "1.2");\nend Lib;';

  test("a repository's zip becomes a folder of its packages", () => {
    const files = {
      "repo-main/Lib 1.2/package.mo": text,
      "repo-main/Extra.mo": "",
      "repo-main/docs/a.txt": "",
      "repo-main/Lib 1.2/a.png": "",
    };
    const library = packLibrary(readArchive(zipOf(files)));
    expect(library).toMatchObject({ name: "Lib 1.2", packages: ["Lib", "Extra"] });
    expect([...readArchive(library.zip).keys()]).toEqual(["Lib 1.2/package.mo", "Extra.mo", "Lib 1.2/a.png"]);
  });

  test("resources are kept, but a site leaves out bulky pictures that only documentation shows", () => {
    const model = `within Lib; model A Other.B b; annotation(Icon(graphics = {Bitmap(fileName = "modelica://Lib/icon.png")}),
      Documentation(info = "<img src=\\"modelica://Lib/figure.png\\"> Prose.Only")); end A;`;
    const files = { "Lib/package.mo": "package Lib end Lib;", "Lib/A.mo": model };
    for (const name of ["weather.mos", "map.dat", "icon.png", "figure.png", "code.dll"]) files[`Lib/${name}`] = "1234";
    const packed = (limit) => packLibrary(readArchive(zipOf(files)), limit);
    const kept = (limit) => [...readArchive(packed(limit).zip).keys()].slice(2).map((path) => path.slice(4));
    expect(kept()).toEqual(["weather.mos", "map.dat", "icon.png", "figure.png"]);
    expect(kept(3)).toEqual(["weather.mos", "map.dat", "icon.png"]);
    expect(packed().uses).toContain("Other");
    expect(packed().uses).not.toContain("Prose");
  });

  test("a zip of a package's contents gets the package's folder", () => {
    const library = packLibrary(readArchive(zipOf({ "package.mo": text, "A.mo": "" })));
    expect([...readArchive(library.zip).keys()]).toEqual(["Lib/package.mo", "Lib/A.mo"]);
  });

  test("loose models are no library", () => {
    expect(packLibrary(readArchive(zipOf({ "A.mo": "" })))).toBeUndefined();
  });
});

test("a download keeps every file, and inside its folder, whatever a link called it", () => {
  const paths = [
    "../a.mo",
    "_./a.mo",
    "/b.mo",
    "C:\\c.mo",
    ".d.mo",
    "e/",
    "orrery.json",
    "__proto__",
    "\ud800",
    "f/g.mo",
  ];
  const files = paths.map((path, index) => ({ path, text: `file ${index}` }));
  const reopened = archivedWorkspace(readArchive(writeArchive(createWorkspace({ files }))));
  expect(reopened.files.map(({ text }) => text)).toEqual(files.map(({ text }) => text));
  expect(reopened.files.at(-1).path).toBe("f/g.mo");
});

test("a view too deep to be saved again is refused", async () => {
  const json = `{"view":{"a":${"[".repeat(20_000)}${"]".repeat(20_000)}}}`;
  await expect(decodeLink(linkOf(json))).rejects.toThrow("limit of 100 levels");
});

test("a manifest whose files are not names is refused", () => {
  const zip = zipOf({ "orrery.json": '{"format": 1, "files": [{"toString": 1}]}' });
  expect(() => archivedWorkspace(readArchive(zip))).toThrow(WorkspaceError);
});

test("an entry is found where Zip64's extra field says", () => {
  const extra = { 7: strToU8("more"), 9: new Uint8Array(8) };
  const zip = Buffer.from(
    zipSync({ "a.mo": strToU8("model A end A;"), "b.mo": [strToU8("model B end B;"), { extra }] }),
  );
  const listed = zip.lastIndexOf("PK\x01\x02");
  const field = listed + 46 + "b.mo".length + 8;
  zip.writeUint16LE(1, field);
  zip.writeUint32LE(zip.readUint32LE(listed + 42), field + 4);
  zip.writeUint32LE(0xffffffff, listed + 42);
  expect(readArchive(zip).get("b.mo")).toEqual(strToU8("model B end B;"));
});

test("each file of a packed zip can be expanded alone", () => {
  const files = { "P/é.mo": strToU8("model É end É;".repeat(50)), "P/a.png": strToU8("stored"), "P/none": strToU8("") };
  const zip = zipSync({
    "P/": new Uint8Array(),
    ...files,
    "P/a.png": [files["P/a.png"], { level: 0, extra: { 7: strToU8("more") } }],
  });
  const expanded = Array.from(indexArchive(zip), ([path, expand]) => [path, expand()]);
  expect(Object.fromEntries(expanded)).toEqual(files);
});
