// Reads the STL, OBJ, DXF or glTF file of a shape. Each loader is fetched when a file first needs it.
import {
  BufferGeometry,
  Float32BufferAttribute,
  LoadingManager,
  type Material,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  TextureLoader,
} from "three";
import type { GLTFLoaderPlugin, GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { folderOf, isPart } from "../../../wasm-bindings/workspace/kinds.ts";
import { trianglesInDxf } from "./dxf.ts";

/** One mesh of a file, in the file's coordinates. With no material, it takes its shape's colour. */
export interface Piece {
  geometry: BufferGeometry;
  material?: Material | Material[];
}

/** Gives a file of the workspace or of a library. */
export type Read = (name: string) => Promise<Uint8Array<ArrayBuffer> | undefined>;

/** Its message is for the user, and follows the file's name. */
class PartError extends Error {}

/** With no surroundings to mirror, a metal would be black. */
const MOST_METALNESS = 0.3;

const isRemote = (name: string): boolean => /^(?!modelica:|file:)([a-z][a-z\d+.-]+:|\/\/)/i.test(name);

function piecesIn(root: Object3D, ownMaterials: boolean): Piece[] {
  const pieces: Piece[] = [];
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    const geometry = new BufferGeometry().copy(object.geometry).applyMatrix4(object.matrixWorld);
    for (const each of [object.material].flat()) {
      if (each instanceof MeshStandardMaterial) each.metalness = Math.min(each.metalness, MOST_METALNESS);
    }
    pieces.push({ geometry, material: ownMaterials || geometry.hasAttribute("color") ? object.material : undefined });
  });
  return pieces;
}

function asDataUrl(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(new Blob([bytes]));
  });
}

/** Puts the files that a glTF file names into it, so that its loader has nothing to fetch. */
function embedding(parser: GLTFParser, name: string, read: Read): GLTFLoaderPlugin {
  // The page's security policy lets an image element, but not `fetch`, open the loader's blobs.
  parser.textureLoader = new TextureLoader(parser.options.manager);
  const embed = async (entry: { uri?: string }): Promise<void> => {
    const { uri } = entry;
    if (uri === undefined || uri.startsWith("data:")) return;
    if (isRemote(uri)) throw new PartError(`needs ${uri}, and nothing is fetched from the web`);
    const bytes = await read(folderOf(name) + decodeURIComponent(uri));
    if (!bytes) throw new PartError(`needs ${uri}, which does not lie beside it`);
    entry.uri = await asDataUrl(bytes);
  };
  return {
    name: "embedding",
    beforeRoot: async () => {
      await Promise.all([parser.json.buffers ?? [], parser.json.images ?? []].flat().map(embed));
    },
  };
}

/** Fetches the loader for a file. What it gives throws if the file is damaged. */
async function parserFor(name: string, read: Read): Promise<(bytes: ArrayBuffer) => Promise<Piece[]> | Piece[]> {
  if (/\.stl$/i.test(name)) {
    const { STLLoader } = await import("three/addons/loaders/STLLoader.js");
    // Many programs write zeros for the normals.
    return (bytes) => [{ geometry: new STLLoader().parse(bytes).deleteAttribute("normal") }];
  }
  if (/\.obj$/i.test(name)) {
    const { OBJLoader } = await import("three/addons/loaders/OBJLoader.js");
    return (bytes) => piecesIn(new OBJLoader().parse(new TextDecoder().decode(bytes)), false);
  }
  if (/\.dxf$/i.test(name)) {
    return (bytes) => {
      const corners = new Float32BufferAttribute(trianglesInDxf(new TextDecoder().decode(bytes)), 3);
      return [{ geometry: new BufferGeometry().setAttribute("position", corners) }];
    };
  }
  const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
  const manager = new LoadingManager().setURLModifier((url) => (/^(data|blob):/.test(url) ? url : "data:,"));
  const loader = new GLTFLoader(manager).register((parser) => embedding(parser, name, read));
  return async (bytes) => {
    const { scene, parser } = await loader.parseAsync(bytes, "");
    return piecesIn(scene, parser.json.materials?.length > 0);
  };
}

async function piecesOf(name: string, read: Read): Promise<Piece[]> {
  if (isRemote(name))
    throw new PartError("is on the web, and nothing is fetched from there. Drop the file on the page");
  if (!isPart(name)) throw new PartError("is no form that Orrery knows, and no STL, OBJ, DXF or glTF file");
  const [bytes, parse] = await Promise.all([read(name), parserFor(name, read)]).catch(() => {
    throw new PartError("could not be loaded. Check the connection and reload the page");
  });
  if (!bytes) throw new PartError("is in neither the workspace nor a library. Drop the file on the page");
  const pieces = (await parse(bytes.buffer)).filter(({ geometry }) => geometry.getAttribute("position")?.count > 0);
  if (pieces.length === 0) throw new PartError("holds no triangles");
  for (const { geometry } of pieces) {
    if (!geometry.getAttribute("position").array.every(Number.isFinite)) throw new Error("a corner is no number");
    if (!geometry.hasAttribute("normal")) geometry.computeVertexNormals();
  }
  return pieces;
}

/** The meshes of the file that a `shapeType` names, or a sentence that says why there are none. */
export async function loadPart(name: string, read: Read): Promise<Piece[] | string> {
  try {
    return await piecesOf(name, read);
  } catch (error) {
    if (error instanceof PartError) return `${name} ${error.message}.`;
    if (/DRACO|Meshopt|KTX2/.test(String(error))) return `${name} is compressed. Export it again without compression.`;
    return `${name} is damaged, or is not in the format that its name says.`;
  }
}
