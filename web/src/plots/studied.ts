// What studies add to the charts, in SI units. Their own code, in `studies/`, is fetched when it is first wanted.
import { signal } from "@preact/signals";

export interface StudiedCurve {
  variable: string;
  time: Float64Array;
  values: Float64Array;
  /** It answers an earlier question. */
  faint: boolean;
}

export interface Proposal extends StudiedCurve {
  label: string;
}

/** The curves that a fit or an optimisation has come to. */
export const proposals = signal<Proposal[]>([]);
/** Each is the outline of an area around its variable's curve. */
export const bands = signal<StudiedCurve[]>([]);
