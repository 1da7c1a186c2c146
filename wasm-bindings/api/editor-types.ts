// What an editor asks of the engine. Every call works on the texts last given to `setFiles`, errors and all.

import type { DiagramAnimation } from "./animation-types.ts";
import type { Parameters, SourceRange } from "./types.ts";

export interface Place {
  file: string;
  line: number;
  column: number;
}

/** The edits of one answer do not overlap, and all refer to the text as it was before any of them. */
export interface TextEdit {
  range: SourceRange;
  replacement: string;
}

export type ClassKind = "class" | "model" | "block" | "record" | "connector" | "type" | "package" | "function";
export type SymbolKind = ClassKind | "variable" | "parameter" | "constant" | "component" | "port" | "literal";

export interface Completion {
  label: string;
  kind: SymbolKind | "keyword";
  /** A component's type and unit, or the package that a class is in. */
  detail: string;
  description: string;
  /** Replaces `Completions.range`. It is a full name for a library class that is not in scope. */
  text: string;
}

export interface Completions {
  range: SourceRange;
  /** Best first. They are not filtered by what has been typed. */
  items: Completion[];
}

/** All plain text, and empty where there is nothing to say. */
export interface Hover {
  range: SourceRange;
  /** Modelica, such as `parameter Modelica.Units.SI.Mass m`. */
  signature: string;
  description: string;
  unit: string;
  value: string;
  /** The class meant, or that of the component meant. */
  className: string;
}

export interface OutlineItem {
  name: string;
  kind: SymbolKind | "section";
  detail: string;
  range: SourceRange;
  nameRange: SourceRange;
  children: OutlineItem[];
}

export interface ClassEntry {
  /** In full. */
  name: string;
  kind: ClassKind;
  description: string;
  partial: boolean;
  hasChildren: boolean;
}

/** A parameter, port or variable of a class or component. */
export interface Member {
  name: string;
  kind: SymbolKind;
  className: string;
  description: string;
  unit: string;
  /** Modelica text of the value in force; empty if there is none. */
  value: string;
  /** Whether the component's own declaration gives that value. */
  modified: boolean;
  /** Whether a base class declares it. */
  inherited: boolean;
  /** Modelica text of the `start` and `fixed` attributes in force; empty where there is none. */
  start: string;
  fixed: string;
  /** Modelica text of each value of a Boolean or enumeration. */
  choices: string[];
  /** From the `Dialog` annotation. */
  tab: string;
  group: string;
}

export interface ClassDetails extends ClassEntry {
  range: SourceRange;
  /** HTML as its author wrote it: sanitise it. */
  info: string;
  bases: string[];
  /** Public ones, without final parameters. */
  members: Member[];
}

/** In Modelica's coordinates, whose y points up. The SVG draws the point (x, y) at (x, -y). */
export type Point = [x: number, y: number];

export interface Box {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

/** An icon is scaled to the size, where a negative one mirrors it, and then turned anticlockwise about its centre. */
export interface Placement {
  x: number;
  y: number;
  width: number;
  height: number;
  /** Degrees. */
  rotation: number;
}

export interface Port {
  /** As `connect` names it: `resistor.p`. */
  name: string;
  description: string;
  className: string;
  at: Point;
  box: Box;
  /** Ports fit together if their signatures are equal, or one is empty (a bus), unless both `drive`. */
  signature: string;
  /** It is the source of a signal. */
  drives: boolean;
  /** Names in the results, potentials first. */
  variables: string[];
}

export interface DiagramComponent {
  name: string;
  /** The array that it is an element of. The text cannot place, rename or remove it alone. */
  array?: string;
  /** As written, if there is no such class. */
  className: string;
  description: string;
  range: SourceRange;
  /** Only its parameters can be changed here. */
  inherited: boolean;
  /** False if the text gives no placement, so that this one is made up. */
  placed: boolean;
  placement: Placement;
  box: Box;
  /** It has components or connections of its own to show. */
  opens: boolean;
  /** A connector of the model itself is its own single port. */
  ports: Port[];
  /** SVG elements, ports included, in the diagram's coordinates. */
  svg: string;
}

export interface DiagramConnection {
  /** As written, subscripts included. */
  from: string;
  to: string;
  /** The names of the diagram's ports that it ends on. */
  ports: string[];
  range: SourceRange;
  inherited: boolean;
  /** It is one of several that one `connect` makes. */
  repeated: boolean;
  /** False if the text gives no line, so that these points are made up. */
  routed: boolean;
  points: Point[];
  svg: string;
}

/**
 * The SVG is made by the engine from numbers and escaped text. It holds no script, style or link; its only images are
 * `data:` URLs. Its colours are meant for white paper.
 */
export interface Diagram {
  className: string;
  /** The class is in one of the user's texts. */
  editable: boolean;
  /** The class is a `bondgraph`. Its bonds are not among the connections. */
  bondGraph: boolean;
  /** As written, even while the graph is unfinished. Bond number k is at position k - 1. */
  bonds: { from: string; to: string; inherited: boolean }[];
  /** Around everything that is drawn. */
  box: Box;
  /** The class's own graphics. */
  background: string;
  components: DiagramComponent[];
  connections: DiagramConnection[];
}

export interface DiagramOptions {
  /** The path of a component of the model, to look inside it. */
  component?: string;
  /** Placements by component name, used in place of made-up ones. */
  layout?: Record<string, Placement>;
  /** Draws arrays of components that have no placement element by element, up to 80 elements in all. */
  elements?: boolean;
  /** Labels show these values in place of the text's. */
  parameters?: Parameters;
}

/** Lines that end on a component follow it. Connections go with a component that is removed, and a vector of ports closes its gaps. */
export type Gesture =
  | { kind: "add"; className: string; at: Point }
  | { kind: "place"; placements: Record<string, Placement> }
  | { kind: "remove"; name: string }
  | { kind: "rename"; name: string; newName: string }
  /** For two ports that are joined already, it only changes the line. */
  | { kind: "connect"; from: string; to: string; points?: Point[] }
  | { kind: "disconnect"; from: string; to: string }
  /** Of a model that has no components yet. Then `add` takes the classes of `Orrery.BondGraph`. */
  | { kind: "makeBondGraph" }
  /** The bond points the other way if the elements allow only that. */
  | { kind: "bond"; from: string; to: string }
  /** `bond` is a position in the diagram's `bonds`. The two bonds of a `TF` or `GY` turn together. */
  | { kind: "turnBond" | "removeBond"; bond: number };

export interface Editor {
  complete(at: Place): Completions;
  hover(at: Place): Hover | null;
  /** It may lie in a library, whose text `source` gives. */
  definition(at: Place): SourceRange | null;
  /** Where the user's texts name the same thing, its declaration included. */
  references(at: Place): SourceRange[];
  /** Throws, with the reason, if the name is taken, is no name, or belongs to a library. */
  rename(at: Place, newName: string): TextEdit[];
  outline(file: string): OutlineItem[];
  /** Of each graphical annotation, the text between its parentheses. */
  folds(file: string): SourceRange[];
  /** Changes only spacing and indentation, and keeps the line breaks. */
  format(file: string): TextEdit[];
  /** The models of a Modelica file in Modia, with a comment for each that Modia cannot express. */
  asModia(file: string): string;
  /** The classes of a Modia or Engee file in Modelica, with those of these languages that they use. */
  asModelicaClasses(file: string): string;
  /** A model in any language as one self-contained Modelica class. */
  asModelica(model?: string): string;
  /** The text of a file that a range names. */
  source(file: string): string | null;
  /** Writes values into the model's text. Names may be dotted; an empty value removes the modifier. */
  setParameters(model: string, parameters: Parameters): TextEdit[];

  /** The classes in a package or, without one, at the top level. */
  classes(parent?: string): ClassEntry[];
  /** Up to 50 classes whose names or descriptions hold all the words, best first. */
  search(query: string): ClassEntry[];
  /** With `component`, of that component of the class, with the values it has there. */
  describe(className: string, component?: string): ClassDetails;

  /** A whole `<svg>` element with a `viewBox`; empty if the class has no icon. */
  icon(className: string): string;
  diagram(model: string, options?: DiagramOptions): Diagram;
  /** The same as a whole `<svg>` element. */
  diagramSvg(model: string, options?: DiagramOptions): string;
  /** What flows along the lines of the diagram with the same options, and which results change its icons. */
  animation(model: string, options?: DiagramOptions): DiagramAnimation;
  /**
   * By name, the `svg` of each component that changes, and under `""` the `background` if that does. There is one value
   * for each of the animation's `variables`, and NaN leaves what depends on it as the diagram has it.
   */
  pictures(model: string, options: DiagramOptions, values: number[]): Record<string, string>;
  /** The least change of the text that does this. Throws, with the reason, if none does. */
  edit(model: string, gesture: Gesture): TextEdit[];
}
