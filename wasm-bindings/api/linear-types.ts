/** What to linearize, and where. Relations and discrete values are held, as are the outputs of delays. */
export interface LinearQuestion {
  /** Parameters, or signals: inputs and outputs of the model or of its blocks, to which a disturbance is added. */
  from?: string[];
  to?: string[];
  /** A signal, in place of `from` and `to`. The system is then the loop that passes through it, opened there. */
  loop?: string;
  /** The time of the operating point; by default the start time. */
  at?: number;
  /** Moves the states from there to where their derivatives vanish. */
  steady?: boolean;
}

/** Real and imaginary part, in rad/s. */
export type Root = [number, number];

export interface Margin {
  /** Of the crossover, in rad/s. */
  frequency: number;
  value: number;
}

/** The poles of a loop that is closed again, as a factor in it rises from 0. The model's own is 1. */
export interface RootLocus {
  gains: number[];
  /** For each gain. A pole keeps its position in the list from one gain to the next. */
  poles: Root[][];
  /** The gains at which the closed loop gains or loses stability. */
  critical: Margin[];
}

/** x' = A x + B u, y = C x + D u. From `zeros` on, it describes the way from the first input to the first output. */
export interface LinearSystem {
  states: string[];
  inputs: string[];
  outputs: string[];
  /** The value of each state. */
  operatingPoint: number[];
  A: number[][];
  B: number[][];
  C: number[][];
  D: number[][];
  /** The eigenvalues of `A`, the slowest first. */
  poles: Root[];
  /** For each pole, its natural frequency in rad/s and its damping ratio. */
  modes: { frequency: number; damping: number }[];
  /** What was held although it lies between the inputs, states and outputs: results of delays, and discrete variables. */
  held: { delayed: string[]; discrete: string[] };
  /** The transfer function is `gain` times the product of (s - zero) over the product of (s - transfer pole). */
  zeros: Root[];
  /** For each zero, what `modes` gives for a pole. */
  zeroModes: { frequency: number; damping: number }[];
  transferPoles: Root[];
  gain: number;
  /** Frequency in rad/s, gain as a factor, phase in radians. */
  response: { frequency: number[]; gain: number[]; phase: number[] };
  /** The lowest frequency, in rad/s, at which the gain is 3 dB below that at rest. */
  bandwidth?: number;
  step: {
    time: number[];
    value: number[];
    /** If it is stable and ends away from zero. Overshoot is a fraction; rise is 10 to 90 %; settling is to 2 %. */
    settling?: { finalValue: number; overshoot: number; riseTime: number; settlingTime: number };
  };
  /** Of an opened loop that has such a crossover: a factor. */
  gainMargin?: Margin;
  /** Likewise, in radians. */
  phaseMargin?: Margin;
  /** Of an opened loop of up to 30 states. */
  rootLocus?: RootLocus;
}
