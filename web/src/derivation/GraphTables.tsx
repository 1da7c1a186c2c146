import type { JSX } from "preact";
import type { BondGraph } from "../../../wasm-bindings/api/derivation-types.ts";
import { Typeset } from "../ui/Typeset.tsx";

export function ElementTable({ graph }: { graph: BondGraph }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          {["Element", "Input", "Output", "Law"].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {graph.elements.map(({ name, kind, input, output, law, derivativeCausality }) => (
          <tr key={name}>
            <th scope="row">
              {kind.replace("J", "")} <span class="muted">{name}</span>
              {derivativeCausality && <div class="derivative">derivative causality</div>}
            </th>
            {[input, output, law].map((formula, column) => (
              <td key={column}>
                <Typeset formula={formula} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const QUANTITIES = [
  ["effort", "Effort e"],
  ["flow", "Flow f"],
  ["momentum", "Momentum p"],
  ["displacement", "Displacement q"],
] as const;

/** What the four variables are called in each domain, and which bonds belong to it. */
export function AnalogyTable({ graph }: { graph: BondGraph }): JSX.Element {
  const numbers = (domain: number): string =>
    graph.bonds.flatMap((bond, index) => (bond.domain === domain ? [index + 1] : [])).join(", ");
  return (
    <table>
      <thead>
        <tr>
          <th>Domain</th>
          {QUANTITIES.map(([quantity, title]) => (
            <th key={quantity}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {graph.domains.slice(1).map((domain, index) => (
          <tr key={domain.name}>
            <th scope="row">
              {domain.name}
              {numbers(index + 1) && <div class="muted">bonds {numbers(index + 1)}</div>}
            </th>
            {QUANTITIES.map(([quantity]) => (
              <td key={quantity}>
                {domain[quantity].name}
                <div class="muted">{domain[quantity].unit}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
