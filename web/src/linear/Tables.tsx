import { Copy } from "lucide-preact";
import type { JSX } from "preact";
import type { LinearSystem, Mode, Root } from "../../../wasm-bindings/api/linear-types.ts";
import { Button } from "../ui/Button.tsx";
import { copy } from "../ui/clipboard.ts";
import { formatNumber } from "../units/numbers.ts";
import { factors, gainText, LANGUAGES, matricesIn, rootText } from "./formulas.ts";

const MOST_SHOWN_STATES = 16;

const MOST_NAMES = 4;

const listed = (names: string[]): string =>
  names.slice(0, MOST_NAMES).join(", ") + (names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : "");

/** Says how delays and sampling were treated. */
export function Treatment({ system }: { system: LinearSystem }): JSX.Element | null {
  const { held, period, responseOnly } = system;
  const constant = [...(responseOnly ? [] : held.delayed), ...held.discrete];
  const sentences = [
    period &&
      `This is the system from one tick to the next, ${formatNumber(period)} s later, with its inputs held in between.`,
    responseOnly &&
      `The frequency response is exact. With ${listed(held.delayed)} delayed, there is no finite set of poles and zeros to show.`,
    constant.length > 0 && `Held constant, since it is delayed, sampled or switched: ${listed(constant)}.`,
  ].filter(Boolean);
  return sentences.length > 0 ? <p role="note">{sentences.join(" ")}</p> : null;
}

export function TransferFunction({ system, loop }: { system: LinearSystem; loop: boolean }): JSX.Element {
  if (system.gain === 0) {
    const { delayed, discrete } = system.held;
    if (delayed.length + discrete.length > 0) return <p>With that held, no response is left to show.</p>;
    return <p>{loop ? "No loop passes through this signal here." : "The input has no effect on the output here."}</p>;
  }
  const variable = system.period ? "z" : "s";
  return (
    <p class="linear-fraction">
      <span>
        {gainText(system)} {factors(system.zeros, variable)}
        {system.delay && (
          <>
            {" "}
            e<sup>−{formatNumber(system.delay)} s</sup>
          </>
        )}
      </span>
      {system.transferPoles.length > 0 && (
        <span>
          <span class="unseen">over </span>
          {factors(system.transferPoles, variable)}
        </span>
      )}
    </p>
  );
}

interface RootsProps {
  kind: "Pole" | "Zero";
  roots: Root[];
  modes: LinearSystem["modes"];
}

function dampingText(kind: RootsProps["kind"], { frequency, damping }: Mode): string {
  if (kind === "Pole" && damping < 0) return "unstable";
  // The ratio has no value at a frequency of 0.
  return frequency === 0 ? "–" : formatNumber(damping, 3);
}

export function Roots({ kind, roots, modes }: RootsProps): JSX.Element | null {
  if (roots.length === 0) return null;
  return (
    <table>
      <caption>{kind}s</caption>
      <thead>
        <tr>
          <th>{kind}</th>
          <th>Frequency, rad/s</th>
          <th>Damping</th>
        </tr>
      </thead>
      <tbody>
        {roots.map(
          (root, k) =>
            root[1] >= 0 && (
              <tr key={k}>
                <td>{rootText(root)}</td>
                <td>{modes[k].frequency === null ? "–" : formatNumber(modes[k].frequency)}</td>
                <td>{dampingText(kind, modes[k])}</td>
              </tr>
            ),
        )}
      </tbody>
    </table>
  );
}

export function Matrices({ system }: { system: LinearSystem }): JSX.Element {
  const { states, inputs, outputs, A, B, C, D } = system;
  const rows = [
    ...states.map((name, k) => ({ name: system.period ? `next ${name}` : `der(${name})`, values: [...A[k], ...B[k]] })),
    ...outputs.map((name, k) => ({ name, values: [...C[k], ...D[k]] })),
  ];
  const divides = (k: number): string | undefined => (k === states.length ? "divided" : undefined);
  return (
    <>
      {states.length <= MOST_SHOWN_STATES && (
        <table>
          <caption>The matrices A, B (above) and C, D (below)</caption>
          <thead>
            <tr>
              <td />
              {[...states, ...inputs].map((name, k) => (
                <th key={k} class={divides(k)}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, values }, row) => (
              <tr key={row} class={divides(row)}>
                <th scope="row">{name}</th>
                {values.map((value, k) => (
                  <td key={k} class={divides(k)}>
                    {formatNumber(value)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr class="divided">
              <th scope="row">Operating point</th>
              {system.operatingPoint.map((value, k) => (
                <td key={k}>{formatNumber(value)}</td>
              ))}
            </tr>
          </tfoot>
        </table>
      )}
      {states.length > MOST_SHOWN_STATES && (
        <p class="muted">With {states.length} states, the matrices are too large to show, but can be copied.</p>
      )}
      <div class="row wrap">
        {LANGUAGES.map((language) => (
          <Button
            key={language}
            look="small outlined"
            icon={Copy}
            label={`Copy for ${language}`}
            onClick={() => copy(matricesIn(language, system), "the matrices")}
          />
        ))}
      </div>
    </>
  );
}
