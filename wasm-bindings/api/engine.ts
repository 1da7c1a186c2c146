import { version } from "../../package.json";
import { type Channel, openChannel } from "./channel.ts";
import type { Spectrum } from "./curve-types.ts";
import { openEditor } from "./editor.ts";
import { idOf, openLive, requireFinite } from "./live.ts";
import type { Control, LiveDefaults } from "./live-types.ts";
import { openStudies } from "./studies.ts";
import type { Diagnostic, Engine, EngineOptions, Model, Run, Settings, SourceFile } from "./types.ts";

/** Starts an engine with a memory of its own. After an error with the code `crash`, load another. */
export async function loadEngine({ fileSystem, interpret = false }: EngineOptions = {}): Promise<Engine> {
  const channel = await openChannel(fileSystem);
  const ask = <Result>(call: string, fields?: object): Result => channel<Result>(call, fields).result;
  let held: SourceFile[] = [];
  return {
    version,
    setFiles: (files) => {
      // To send all of a large package would take longer than to compile a model of it.
      const given = files.map(({ path, text }, index) =>
        index < held.length && text === held[index]?.text ? { path, same: true } : { path, text },
      );
      held = [];
      ask("setFiles", { files: given });
      held = files.map(({ path, text }) => ({ path, text }));
    },
    addPath: (path) => ask("addPath", { path }),
    addLibrary: (path) => ask("addLibrary", { path }),
    libraries: () => ask("libraries"),
    models: () => ask("models"),
    check: (model, parameters, { strict } = {}) => ask("check", { model, parameters, strict }),
    compile: (model, parameters, { strict, live, grabbing } = {}) =>
      openModel(channel, ask("compile", { model, parameters, strict, live, grabbing, interpret })),
    explain: (model, parameters) => ask("explain", { model, parameters }),
    explainAs: (format, model, parameters) => ask("explain", { format, model, parameters }),
    dump: (stage, model, parameters) => ask("dump", { stage, model, parameters }),
    linearize: (question, model, parameters) => ask("linearize", { ...question, model, parameters, interpret }),
    documentation: (className) => ask("documentation", { className }),
    resource: (name, model) => {
      const { result: found, data } = channel<boolean>("resource", { name, model });
      return found ? new Uint8Array(data) : undefined;
    },
    derivations: (model, parameters) => ask("derivations", { model, parameters }),
    judge: (attempt, model, parameters) => ask("judge", { attempt, model, parameters }),
    editor: openEditor(ask),
    ...openStudies(channel, interpret),
  };
}

interface Compiled {
  id: number;
  name: string;
  settings: Settings;
  diagnostics: Diagnostic[];
}

interface Started {
  id: number;
  settings: Settings;
}

function openModel(channel: Channel, { id, ...compiled }: Compiled): Model {
  const ask = <Result>(call: string, fields?: object): Result => channel<Result>(call, { id, ...fields }).result;
  return {
    ...compiled,
    variables: () => ask("variables"),
    switches: () => ask("switches"),
    tune: (parameters) => ask("tune", { parameters }),
    start: (settings = {}, { quick, outputs, publicOutputs, onlyOutputs, input } = {}) => {
      requireFinite(settings);
      return openRun(channel, ask("start", { settings, quick, outputs, publicOutputs, onlyOutputs, input }));
    },
    controls: () => ask<{ controls: Control[] }>("liveSetup").controls,
    liveDefaults: () => {
      const { live, speed } = ask<LiveDefaults>("liveSetup");
      return { live, speed };
    },
    live: (settings = {}, { from } = {}) => {
      requireFinite(settings);
      const started = ask<Started>("live", { settings, from: from && { id: idOf(from, channel) } });
      return openLive(channel, started.id, openRun(channel, started));
    },
    dispose: () => ask("dispose"),
  };
}

/** Each column gets a buffer of its own, so that a worker can transfer it. */
function columnReader(data: ArrayBuffer): (length: number) => Float64Array<ArrayBuffer> {
  let end = 0;
  return (length) => {
    end += 8 * length;
    return new Float64Array(data.slice(end - 8 * length, end));
  };
}

function openRun(channel: Channel, { id, settings }: Started): Run {
  const ask = <Result>(call: string, fields?: object): Result => channel<Result>(call, { id, ...fields }).result;
  return {
    settings,
    advance: (milliseconds) => ask("advance", { milliseconds }),
    values: (names, rows) => {
      const { result: lengths, data } = channel<number[]>("values", { id, names, ...rows });
      return lengths.map(columnReader(data));
    },
    csv: (names, rows) => new TextDecoder().decode(channel("csv", { id, names, ...rows }).data),
    mat: (names, rows) => new Uint8Array(channel("mat", { id, names, ...rows }).data),
    files: () => {
      const { result: files, data } = channel<{ path: string; size: number }[]>("files", { id });
      let end = 0;
      return files.map(({ path, size }) => {
        end += size;
        return { path, bytes: new Uint8Array(data.slice(end - size, end)) };
      });
    },
    measure: (measurements) => {
      for (const { from, to, target } of measurements) requireFinite({ from, to, target });
      return [...new Float64Array(channel("measure", { id, measurements }).data)];
    },
    spectrum: (question) => {
      requireFinite(question);
      const { result, data } = channel<Omit<Spectrum, "frequency" | "amplitude">>("spectrum", { ...question, id });
      const [next, count] = [columnReader(data), data.byteLength / 16];
      return { frequency: next(count), amplitude: next(count), ...result };
    },
    scene: () => ask("scene"),
    poses: (rows) => new Float32Array(channel("poses", { id, ...rows }).data),
    statistics: () => ask("statistics"),
    events: (numbers) => ask("events", numbers),
    impulses: (names) => {
      const { result: trains, data } = channel<{ unit: string; count: number }[]>("impulses", { id, names });
      const next = columnReader(data);
      return trains.map(({ unit, count }) => ({ unit, times: next(count), strengths: next(count) }));
    },
    modes: () => ask("modes"),
    explainMode: ({ positions }) => ask("explainMode", { positions }),
    explainJumps: (numbers) => ask("explainJumps", numbers),
    steps: () => ask("steps"),
    dispose: () => ask("dispose"),
  };
}
