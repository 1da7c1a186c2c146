/** One formula, for a terminal and for KaTeX. */
export interface Formula {
  text: string;
  latex: string;
}

/** Asks for the right side of a formula. */
export interface Question {
  id: number;
  left: Formula;
}

/** A student's try at a derivation's causal strokes, or at one of its questions. */
export type Attempt = { component?: string } & (
  | {
      /** For each bond, the position of the element that receives the effort, or -1. */
      strokes: number[];
    }
  | { question: number; answer: string }
);

export interface Verdict {
  right: boolean;
  message: string;
  /** The position of the bond graph's element that is at fault. */
  element?: number;
}

export interface DerivationStep {
  title: string;
  /** A sentence or two of plain text. */
  explanation: string;
  formulas: (Formula & { question?: Question })[];
}

export type BondGraphElementKind = "Se" | "Sf" | "R" | "C" | "I" | "TF" | "GY" | "J0" | "J1";

export interface BondGraphElement {
  name: string;
  kind: BondGraphElementKind;
  /** A storage element that is not a state. */
  derivativeCausality: boolean;
  /** What causality makes it receive and give, such as `f3`, and its law solved that way. */
  input: Formula;
  output: Formula;
  law: Formula;
}

/** A quantity's everyday name and unit in one domain. */
export interface BondQuantity {
  name: string;
  unit: string;
}

export interface BondDomain {
  name: string;
  effort: BondQuantity;
  flow: BondQuantity;
  momentum: BondQuantity;
  displacement: BondQuantity;
}

/** Bond number k is at position k - 1. `from`, `to` and `stroke` are positions in `elements`. */
export interface Bond {
  from: number;
  /** Where the half arrow points. */
  to: number;
  /** The end with the causal stroke, which receives the effort. */
  stroke: number;
  /** A position in `domains`. */
  domain: number;
  /** Names of variables in the results; their product is the bond's power. */
  effort: string;
  flow: string;
}

export interface BondGraph {
  elements: BondGraphElement[];
  bonds: Bond[];
  /** The strokes in the order assigned; `bond` is a position in `bonds`. */
  strokes: { bond: number; reason: string }[];
  /** Such as `p3` and `q5`. */
  states: string[];
  /** The first is for bonds without a domain. */
  domains: BondDomain[];
}

/** How a `bondgraph` or `lagrangian` component becomes equations. */
export interface Derivation {
  kind: "bondgraph" | "lagrangian";
  /** Empty for the simulated model itself. */
  component: string;
  className: string;
  steps: DerivationStep[];
  graph?: BondGraph;
}
