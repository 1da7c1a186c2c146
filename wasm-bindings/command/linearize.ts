import type { LinearSystem, Root } from "../api/index.ts";
import { numberOption, type Options } from "./arguments.ts";
import { writeOutput } from "./disk.ts";
import { loadJob } from "./inputs.ts";
import { figure, section } from "./text.ts";

function rootText([re, im]: Root): string {
  return im === 0 ? figure(re) : `${figure(re)} ${im < 0 ? "-" : "+"} ${figure(Math.abs(im))}i`;
}

function describe(system: LinearSystem): string {
  const { states, operatingPoint, inputs, outputs, gainMargin, phaseMargin } = system;
  const channel = `from ${inputs[0]} to ${outputs[0]}`;
  const settling = system.step.settling;
  const margins: string[][] = [];
  if (gainMargin) {
    margins.push([
      "gain",
      `${figure(20 * Math.log10(gainMargin.value))} dB`,
      `at ${figure(gainMargin.frequency)} rad/s`,
    ]);
  }
  if (phaseMargin) {
    margins.push([
      "phase",
      `${figure((phaseMargin.value * 180) / Math.PI)}°`,
      `at ${figure(phaseMargin.frequency)} rad/s`,
    ]);
  }
  return [
    ...section(`Held constant${system.responseOnly ? " (bandwidth and margins do include the delays)" : ""}`, [
      ...system.held.delayed.map((name) => [name, "delayed"]),
      ...system.held.discrete.map((name) => [name, "sampled or switched"]),
    ]),
    ...section(
      "Sampled, with x[k+1] = A x[k] + B u[k] and roots in z",
      system.period ? [[`every ${figure(system.period)} s`]] : [],
    ),
    ...section("Delay of the input", system.delay ? [[`${figure(system.delay)} s`]] : []),
    ...section(
      "States",
      operatingPoint.map((value, k) => [states[k] ?? "", `= ${figure(value)}`]),
    ),
    ...section(
      "Inputs",
      inputs.map((name) => [name]),
    ),
    ...section(
      "Outputs",
      outputs.map((name) => [name]),
    ),
    ...(["A", "B", "C", "D"] as const).flatMap((name) =>
      section(
        name,
        system[name].map((row) => row.map(figure)),
      ),
    ),
    ...section(
      "Poles",
      system.modes.map(({ frequency, damping }, k) => [
        rootText(system.poles[k] ?? [0, 0]),
        frequency === null ? "" : `${figure(frequency)} rad/s`,
        `damping ${figure(damping)}`,
      ]),
    ),
    ...section(
      `Zeros, ${channel}`,
      system.zeros.map((zero) => [rootText(zero)]),
    ),
    ...section(`Bandwidth, ${channel}`, system.bandwidth ? [[`${figure(system.bandwidth)} rad/s`]] : []),
    ...section("Margins", margins),
    ...section(
      `Step response, ${channel}`,
      settling
        ? [
            ["final value", figure(settling.finalValue)],
            ["overshoot", `${(100 * settling.overshoot).toFixed(1)} %`],
            ["rise time", `${settling.riseTime.toPrecision(3)} s`],
            ["settling time", `${settling.settlingTime.toPrecision(3)} s`],
          ]
        : [],
    ),
  ].join("\n");
}

export async function linearize(paths: string[], options: Options): Promise<void> {
  const { engine, model, parameters } = await loadJob(paths, options);
  const { from, to, loop, steady } = options;
  const at = options.at === undefined ? undefined : numberOption("at", options.at);
  const system = engine.linearize({ from, to, loop, at, steady }, model, parameters);
  await writeOutput(options.output, [options.json ? `${JSON.stringify(system)}\n` : describe(system)]);
}
