import { crc32, deflateSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { fileFromBytes } from "../wasm-bindings/workspace/contents.ts";
import { expect, test } from "./support/orrery.ts";

/** A square of side 1 in the x–y plane, as two triangles. */
const CORNERS = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0];
const floats = (numbers) => Buffer.from(Float32Array.from(numbers).buffer);
const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
const corner = (k, scale = 1) =>
  CORNERS.slice(3 * k, 3 * k + 3)
    .map((x) => x * scale)
    .join(" ");

const textStl = (scale = 1) => {
  const facet = (k) =>
    `facet normal 0 0 0\r\nouter loop\r\n${[k, k + 1, k + 2].map((i) => `vertex ${corner(i, scale)}\r\n`).join("")}endloop\r\nendfacet\r\n`;
  return `solid plate\r\n${facet(0)}${facet(3)}endsolid plate\r\n`;
};
const BINARY_STL = Buffer.concat([
  Buffer.alloc(80),
  words(2),
  ...[0, 9].flatMap((k) => [floats([0, 0, 0, ...CORNERS.slice(k, k + 9)]), Buffer.alloc(2)]),
]);
const OBJ = `mtllib none.mtl\n${[0, 1, 2, 5].map((k) => `v ${corner(k)}\n`).join("")}f 1 2 3 4\n`;

function redPng() {
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([words(data.length).reverse(), body, words(crc32(body)).reverse()]);
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.from("00000001000000010802000000", "hex")),
    chunk("IDAT", deflateSync(Buffer.from([0, 255, 0, 0]))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** The square at half its size in a node that doubles it, red only by its texture. */
const BUFFER = Buffer.concat([floats(CORNERS.map((x) => x / 2)), floats(new Array(12).fill(0.5)), redPng()]);
const gltf = (buffer, image, more = {}) =>
  JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, scale: [2, 2, 2] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [image ? { uri: image } : { bufferView: 2, mimeType: "image/png" }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [0, 0, 0], max: [0.5, 0.5, 0] },
      { bufferView: 1, componentType: 5126, count: 6, type: "VEC2" },
    ],
    bufferViews: [
      { buffer: 0, byteLength: 72 },
      { buffer: 0, byteOffset: 72, byteLength: 48 },
      { buffer: 0, byteOffset: 120, byteLength: BUFFER.length - 120 },
    ],
    buffers: [{ uri: buffer, byteLength: BUFFER.length }],
    ...more,
  });

function glb() {
  const chunks = [Buffer.from(gltf()), BUFFER].flatMap((data, index) => {
    const padded = Buffer.concat([data, Buffer.alloc(-data.length & 3, index ? 0 : " ")]);
    return [words(padded.length), Buffer.from(index ? "BIN\0" : "JSON"), padded];
  });
  return Buffer.concat([Buffer.from("glTF"), words(2, 12 + Buffer.concat(chunks).length), ...chunks]);
}

const show = (...shapes) => `model Show
  import Modelica.Mechanics.MultiBody.Visualizers.Advanced.{Shape, Surface};
  Real x = time;
  ${shapes.map((modifiers, k) => `Shape s${k}(${modifiers});`).join("\n")}
end Show;`;
const CAMERA = { camera: { position: [0.5, 0.5, 5], target: [0.5, 0.5, 0] } };

function open(orrery, text, files = {}, view = CAMERA) {
  const others = Object.entries(files).map(([path, content]) => fileFromBytes(path, Buffer.from(content)));
  return orrery.open(text, { files: [{ path: "Test.mo", text }, ...others], view });
}

/** The red square of side 1 that the camera looks straight at, whose field of view is 30°. */
async function expectSquare(orrery) {
  const { height } = await orrery.page.locator(".scene-canvas").boundingBox();
  const side = height / (2 * 5 * Math.tan(Math.PI / 12));
  await expect.poll(async () => (await orrery.redInScene()).count / side ** 2).toBeCloseTo(1, 1);
  const { x, y } = await orrery.redInScene();
  expect(Math.hypot(x - 0.5, y - 0.5)).toBeLessThan(0.01);
  await expect(orrery.page.locator(".scene-label")).toBeEmpty();
}

const BLUE = ", color = {0, 0, 255}";
const FORMATS = {
  "a binary STL": ['"plate.STL"', { "plate.STL": BINARY_STL }, "STL"],
  "a text STL in millimetres": [
    '"parts/plate.stl", extra = 1, length = 0.001, width = 0.001, height = 0.001',
    { "parts/plate.stl": textStl(1000) },
    "STL",
  ],
  "an OBJ": ['"plate.obj", length = 7', { "plate.obj": OBJ }, "OBJ"],
  "a GLB": [`"plate.glb"${BLUE}`, { "plate.glb": glb() }, "GLTF"],
  "a glTF with files beside it": [
    `"parts/plate.gltf"${BLUE}`,
    {
      "parts/plate.gltf": gltf("the%20plate.bin", "maps/red.png"),
      "parts/the plate.bin": BUFFER,
      "parts/maps/red.png": redPng(),
    },
    "GLTF",
  ],
};

test.describe(() => {
  // The service worker would fetch every script.
  test.use({ serviceWorkers: "block" });
  for (const [format, [type, files, loader]] of Object.entries(FORMATS)) {
    test(`${format} is drawn at its size, and only its loader is fetched`, async ({ orrery, page }) => {
      const loaders = [];
      page.on("request", (request) => loaders.push(...(/[A-Z]+(?=Loader)/.exec(request.url()) ?? [])));
      await open(orrery, show(`shapeType = ${type}`), files);
      await expectSquare(orrery);
      expect(loaders).toEqual([loader]);
    });
  }
});

test("a missing part is asked for, drawn once it is dropped, framed, moved and named", async ({ orrery, page }) => {
  await open(orrery, show('shapeType = "plate.stl", r = {40 + 2*time, 0, 0}'), {}, {});
  await expect(page.locator(".scene-label")).toContainText("plate.stl is in neither the workspace nor a library");
  await orrery.drop({ "plate.stl": BINARY_STL });
  await expect.poll(async () => (await orrery.redInScene()).count).toBeGreaterThan(3000);
  await expect(page.locator(".scene-label")).toBeEmpty();
  expect((await orrery.redInScene()).x).toBeLessThan(0.4);
  await orrery.field("Time").fill("1000");
  await expect.poll(async () => (await orrery.redInScene()).x).toBeGreaterThan(0.6);
  const [box, red] = [await page.locator(".scene-canvas").boundingBox(), await orrery.redInScene()];
  await page.mouse.click(box.x + red.x * box.width, box.y + red.y * box.height);
  await expect(page.locator(".scene-label")).toHaveText("s0");
});

test("a part comes from a library", async ({ orrery }) => {
  await open(orrery, show('shapeType = "modelica://Parts/Resources/plate.gltf"'));
  await orrery.dropLibrary(
    zipSync({
      "Parts/package.mo": strToU8("package Parts end Parts;"),
      "Parts/Resources/plate.gltf": strToU8(gltf("plate.bin")),
      "Parts/Resources/plate.bin": BUFFER,
    }),
  );
  await expectSquare(orrery);
});

test("each file that cannot be drawn says why, and none makes the page fetch", async ({ orrery, page }) => {
  const bait = `${orrery.url}bait`;
  const cases = [
    ["cut.stl", BINARY_STL.subarray(0, 150), "is damaged"],
    ["prose.obj", "Dear reader", "holds no triangles"],
    ["holes.obj", "v 0 0 0\nf 1 2 3\n", "is damaged"],
    ["prose.glb", "Dear reader", "is damaged"],
    ["lone.gltf", gltf("lone.bin"), "needs lone.bin, which does not lie beside it"],
    ["far.gltf", gltf(`${bait}.bin`), `needs ${bait}.bin, and nothing is fetched from the web`],
    ["packed.gltf", gltf("", "", { extensionsUsed: ["KHR_draco_mesh_compression"] }), "is compressed"],
    ["piston.dxf", "0", "holds no triangles"],
    ["piston.step", "0", "is no form that Orrery knows"],
    [`${bait}.stl`, undefined, "is on the web"],
  ];
  const fetched = [];
  page.on("request", (request) => request.url().startsWith(bait) && fetched.push(request.url()));
  const files = Object.fromEntries(cases.filter(([, content]) => content));
  await open(orrery, show(...cases.map(([name]) => `shapeType = "${name}"`)), files);
  for (const [name, , why] of cases) await expect(page.locator(".scene-label")).toContainText(`${name} ${why}`);
  expect(fetched).toEqual([]);
});

const sheet = (modifiers) =>
  show().replace(
    "end Show",
    `function flag
    extends Modelica.Mechanics.MultiBody.Interfaces.partialSurfaceCharacteristic;
    input Real edge;
  algorithm
    for i in 1:nu, j in 1:nv loop
      X[i, j] := (i - 1)/(nu - 1);
      Y[i, j] := (j - 1)/(nv - 1);
      Z[i, j] := 0;
      if multiColoredSurface then
        C[i, j, :] := if X[i, j] < edge then {255, 0, 0} else {0, 0, 255};
      end if;
    end for;
  end flag;
  Surface sheet(redeclare function surfaceCharacteristic = flag(edge = 0.5 + time), ${modifiers});
end Show`,
  );

test("a surface has its colour map at the time shown, its wireframe and its transparency", async ({ orrery }) => {
  const red = async () => (await orrery.redInScene()).count;
  await open(orrery, sheet("nu = 40, nv = 3, multiColoredSurface = true, color = {0, 255, 0}"));
  await orrery.field("Time").fill("1000");
  await expectSquare(orrery);
  const whole = await red();
  await orrery.field("Time").fill("0");
  await expect.poll(async () => (await red()) / whole).toBeCloseTo(0.5, 1);
  expect((await orrery.redInScene()).x).toBeLessThan(0.48);

  await open(orrery, sheet("nu = 4, nv = 4, wireframe = true"));
  await expect.poll(async () => (await red()) / whole).toBeLessThan(0.25);
  await expect.poll(red).toBeGreaterThan(100);

  await open(orrery, sheet("transparency = 0.9*time"));
  await orrery.field("Time").fill("0");
  await expectSquare(orrery);
  await orrery.field("Time").fill("1000");
  await expect.poll(red).toBe(0);
});
