// The command that gives the spectrum of a curve.
import { diagnostic } from "../api/errors.ts";
import type { Spectrum } from "../api/index.ts";
import { numberOption, type Options, usageError } from "./arguments.ts";
import { writeOutput } from "./disk.ts";
import { loadJob } from "./inputs.ts";
import { finish, readTable, report, startRun } from "./models.ts";

function asCsv({ frequency, amplitude }: Spectrum): string {
  return `"frequency","amplitude"\n${Array.from(frequency, (hertz, k) => `${hertz},${amplitude[k]}\n`).join("")}`;
}

function asJson({ frequency, amplitude, thd, from, to, confirmed }: Spectrum): string {
  return `${JSON.stringify({ frequency: [...frequency], amplitude: [...amplitude], thd, from, to, confirmed })}\n`;
}

export async function spectrum(paths: string[], options: Options): Promise<void> {
  const [variable, ...others] = options.variable ?? [];
  if (variable === undefined || others.length > 0) throw usageError("spectrum takes one --variable; see orrery --help");
  const [from, to, fundamental] = (["from", "to", "fundamental"] as const).map((name) => {
    const [text, ...more] = [options[name] ?? []].flat();
    if (more.length > 0) throw usageError(`spectrum takes one --${name}`);
    return text === undefined ? undefined : numberOption(name, text);
  });
  const input = options.input === undefined ? undefined : readTable("input", options.input);
  const run = startRun(await loadJob(paths, options), options, input);
  finish(run);
  const answer = run.spectrum({ variable, from, to, fundamental, quick: options.quick });
  report(answer.remarks.map((remark) => diagnostic("warning", "run", "spectrum", remark)));
  await writeOutput(options.output, [options.json ? asJson(answer) : asCsv(answer)]);
  if (options.json || answer.thd === undefined) return;
  report([diagnostic("note", "run", "spectrum", `the THD is ${Number((100 * answer.thd).toPrecision(4))} %`)]);
}
