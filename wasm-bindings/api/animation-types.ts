// How a diagram shows a run. It knows the run only by the names of its results, so a run that is under way will do.

import type { Point } from "./editor-types.ts";

/** `factor`, times each of the scalar results `variables`, times the rate of change of the result `rate`. */
export interface Product {
  factor: number;
  variables: string[];
  rate?: string;
}

/** A part of a diagram's lines in which the flow is the same. Lines of one connection set that overlap make one. */
export interface Stretch {
  points: Point[];
  /** The flow's unit, such as `A`. It is `W` for heat, and for the power in mechanical connections. */
  medium: string;
  /** Their sum flows from the first point to the last. */
  flow: Product[];
  /** A voltage, temperature, pressure or speed. Absent for 3D frames, and for a line that joins several pairs. */
  potential?: Product;
}

export interface DiagramAnimation {
  stretches: Stretch[];
  /** The conductance, in siemens, through which the diagram's ideal switches and diodes leak when they are open. */
  leakage: number;
  /** The scalar results that `DynamicSelect` reads, perhaps with `time`. */
  variables: string[];
}
