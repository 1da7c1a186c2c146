// An explanation can run to tens of megabytes, so it stays in the worker, and the page asks for the part in view.
import type {
  Block,
  Differentiation,
  ExplainedEquation,
  Explanation,
} from "../../../wasm-bindings/api/explanation-types.ts";

export interface Lists {
  equations: ExplainedEquation;
  aliases: ExplainedEquation;
  differentiations: Differentiation;
  stateDeclarations: ExplainedEquation;
  sequence: Block;
  loops: Block;
  assumed: ExplainedEquation;
  initialization: Block;
  /** The rows of the incidence matrix. */
  rows: ExplainedEquation;
}

export interface Overview extends Pick<Explanation, "counts" | "stateSets" | "clocks" | "incidence"> {
  lengths: Record<keyof Lists, number>;
  /** How many of the equations come from `connect`. */
  connections: number;
  blocks: { kind: Block["kind"]; size: number; torn: number }[];
  /** The columns of the incidence matrix. */
  unknowns: string[];
  /** Its rows, with their texts cut short. */
  rows: Pick<ExplainedEquation, "text" | "kind">[];
}

export interface Excerpt<Item> {
  items: Item[];
  /** How many match. */
  total: number;
}

const LABEL_LENGTH = 80;

type Item = Lists[keyof Lists];

function equationsOf(item: Item): ExplainedEquation[] {
  if ("equations" in item) return item.equations;
  return ["equation" in item ? item.equation : item];
}

export class Explained {
  readonly overview: Overview;
  readonly #lists: { [Name in keyof Lists]: Lists[Name][] };

  constructor({ model: _, states: __, counts, stateSets, clocks, incidence, ...lists }: Explanation) {
    const { sequence, equations } = lists;
    this.#lists = {
      ...lists,
      loops: sequence.filter(({ kind }) => kind !== "explicit"),
      rows: sequence.flatMap((block) => block.equations),
    };
    const lengths = Object.entries(this.#lists).map(([name, list]) => [name, list.length]);
    this.overview = {
      counts,
      stateSets,
      clocks,
      incidence,
      lengths: Object.fromEntries(lengths),
      connections: equations.reduce((sum, { kind, count }) => sum + (kind === "connection" ? count : 0), 0),
      blocks: sequence.map(({ kind, unknowns, torn }) => ({ kind, size: unknowns.length, torn })),
      unknowns: sequence.flatMap((block) => block.unknowns),
      rows: this.#lists.rows.map(({ text, kind }) => ({ text: text.slice(0, LABEL_LENGTH), kind })),
    };
  }

  /** Of the items with an equation that holds every word of the query. */
  excerpt(name: keyof Lists, query: string, from: number, count: number): Excerpt<Item> {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = ({ text, kind }: ExplainedEquation): boolean =>
      words.every((word) => text.toLowerCase().includes(word) || (word === "connect" && kind === "connection"));
    const list: Item[] = this.#lists[name];
    const found = words.length > 0 ? list.filter((item) => equationsOf(item).some(matches)) : list;
    return { items: found.slice(from, from + count), total: found.length };
  }
}
