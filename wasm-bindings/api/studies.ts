import type { Channel } from "./channel.ts";
import { requireFinite } from "./live.ts";
import type { Batch, Experiment, SharedStudy, Studies, StudyQuestion } from "./study-types.ts";
import type { Diagnostic, Parameters } from "./types.ts";

/** Puts a column in the place of each `{ $: [from, to] }`. Each has a buffer of its own, for a worker to transfer. */
function withColumns(value: unknown, data: ArrayBuffer): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => withColumns(item, data));
  if ("$" in value) return new Float64Array(data.slice(...(value.$ as [number, number])));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withColumns(item, data)]));
}

/** JSON would write a typed array as an object. */
function plainExperiment({ data, parameters }: Experiment): Experiment {
  if (!Array.isArray(data)) return { data, parameters };
  const signals = data.map(({ variable, time, values }) => ({
    variable,
    time: Array.from(time),
    values: Array.from(values),
  }));
  return { data: signals, parameters };
}

export function openStudies(channel: Channel, interpret: boolean): Studies {
  const start =
    (kind: keyof Studies) =>
    <Answer>(given: StudyQuestion, model?: string, parameters?: Parameters): SharedStudy<Answer> => {
      const question = { ...given, settings: given.settings ?? {} };
      requireFinite(question.settings);
      const { id, diagnostics } = channel<{ id: number; diagnostics: Diagnostic[] }>("study", {
        kind,
        question,
        model,
        parameters,
        interpret,
      }).result;
      return {
        diagnostics,
        advance: (milliseconds) => {
          const { result, data } = channel<ReturnType<SharedStudy<Answer>["advance"]>>("advance", { id, milliseconds });
          return result.answer ? { ...result, answer: withColumns(result.answer, data) as Answer } : result;
        },
        claim: (count) => channel<Batch | null>("claim", { id, count: Math.min(count, 1e9) }).result ?? undefined,
        perform: (batch) => new Uint8Array(channel("perform", { id, batch }).data),
        accept: (outcomes) => channel("accept", { id }, outcomes).result,
        dispose: () => channel("dispose", { id }).result,
      };
    };
  return {
    sensitivities: start("sensitivities"),
    fit: (question, ...rest) => {
      const plain = { ...question, experiments: question.experiments.map(plainExperiment) };
      return start("fit")(plain, ...rest);
    },
    optimize: start("optimize"),
    sample: start("sample"),
    map: start("map"),
  };
}
