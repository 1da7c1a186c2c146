/** What to linearize, and where. Relations are held, and so is whatever `LinearSystem.held` names. */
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

/** Real and imaginary part: of s in rad/s or, for a sampled system, of z. */
export type Root = [number, number];

export interface Mode {
  /** The natural frequency in rad/s. Null for z = 0, which is gone within a tick. */
  frequency: number | null;
  /** The damping ratio, which is negative if it grows. */
  damping: number;
}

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
  /** Of a sampled system, the time between ticks. Then x[k+1] = A x[k] + B u[k], and z stands in place of s. */
  period?: number;
  /** The input is delayed by this time, so the transfer function has a further factor exp(-s delay). */
  delay?: number;
  /**
   * Delays leave it no such transfer function, as when they lie within a closed loop. The frequency response, bandwidth
   * and margins are exact; the matrices and poles hold the delays; there are no zeros or step response, and `gain` is 0.
   */
  responseOnly?: true;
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
  /** For each pole. */
  modes: Mode[];
  /** What was held although it lies between the inputs, states and outputs: results of delays, and discrete variables. */
  held: { delayed: string[]; discrete: string[] };
  /** The transfer function is `gain` times the product of (s - zero) over the product of (s - transfer pole). */
  zeros: Root[];
  zeroModes: Mode[];
  transferPoles: Root[];
  gain: number;
  /** A further power of ten, where the gain of a long chain would pass the range of a number. */
  gainDecades?: number;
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
