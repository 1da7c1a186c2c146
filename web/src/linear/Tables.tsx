import { Copy } from "lucide-preact";
import type { JSX } from "preact";
import type { LinearSystem, Root } from "../../../wasm-bindings/api/linear-types.ts";
import { Button } from "../ui/Button.tsx";
import { copy } from "../ui/clipboard.ts";
import { formatNumber } from "../units/numbers.ts";
import { factors, LANGUAGES, matricesIn, rootText } from "./formulas.ts";

const MOST_SHOWN_STATES = 16;

const MOST_NAMES = 4;

const listed = (names: string[]): string =>
  names.slice(0, MOST_NAMES).join(", ") + (names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : "");

export function Held({ held: { delayed, discrete } }: Pick<LinearSystem, "held">): JSX.Element | null {
  const parts = [
    ...(delayed.length > 0 ? [`the delayed ${listed(delayed)}`] : []),
    ...(discrete.length > 0 ? [`the sampled or switched ${listed(discrete)}`] : []),
  ];
  return parts.length > 0 ? (
    <p role="note">Held constant: {parts.join(", and ")}. Nothing passes through them here.</p>
  ) : null;
}

export function TransferFunction({ system, loop }: { system: LinearSystem; loop: boolean }): JSX.Element {
  if (system.gain === 0) {
    const { delayed, discrete } = system.held;
    if (delayed.length + discrete.length > 0) return <p>With those held, no response is left to show.</p>;
    return <p>{loop ? "No loop passes through this signal here." : "The input has no effect on the output here."}</p>;
  }
  return (
    <p class="linear-fraction">
      <span>
        {formatNumber(system.gain)} {factors(system.zeros)}
      </span>
      {system.transferPoles.length > 0 && (
        <span>
          <span class="unseen">over </span>
          {factors(system.transferPoles)}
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
                <td>{formatNumber(modes[k].frequency)}</td>
                <td>{kind === "Pole" && root[0] > 0 ? "unstable" : formatNumber(modes[k].damping, 3)}</td>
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
    ...states.map((name, k) => ({ name: `der(${name})`, values: [...A[k], ...B[k]] })),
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
