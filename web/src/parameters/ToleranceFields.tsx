import type { JSX } from "preact";
import type { Variable } from "../../../wasm-bindings/api/types.ts";
import { NumberField, positive } from "../ui/NumberField.tsx";
import { Select } from "../ui/Select.tsx";
import { typeset, unitOf } from "../units/display.ts";
import { differenceUnit } from "../units/measures.ts";
import { changeStudy } from "../workspace/state.ts";
import type { Tolerance } from "../workspace/studies.ts";
import { storedTolerances } from "./tolerances.ts";

interface Props {
  variable: Variable;
  tolerance: Tolerance;
  /** The slider's. */
  value: number;
}

export function ToleranceFields({ variable, tolerance, value }: Props): JSX.Element {
  const { name, width, relative } = tolerance;
  const unit = differenceUnit(variable);
  const scale = relative ? 0.01 : unit.scale;
  const change = (fields: Partial<Tolerance>): void =>
    changeStudy("tolerances", {
      vary: storedTolerances.value?.map((each) => (each.name === name ? { ...each, ...fields } : each)),
    });
  const size = Math.abs(value) || 1;
  return (
    <div class="row wrap tolerance">
      <Select
        label={`Distribution of ${name}`}
        value={tolerance.distribution}
        options={[
          ["uniform", "Within ±"],
          ["normal", "Normal, σ ="],
        ]}
        onChoose={(distribution) => change({ distribution })}
      />
      <NumberField
        label={`Tolerance of ${name}`}
        value={width / scale}
        check={positive}
        onCommit={(shown) => shown && change({ width: shown * scale })}
      />
      <Select
        label={`Unit of the tolerance of ${name}`}
        value={relative ? "relative" : "absolute"}
        options={[
          ["relative", unitOf(variable).offset === 0 ? "%" : "% of kelvins"],
          ["absolute", typeset(unit.name) || "absolute"],
        ]}
        onChoose={() => change({ relative: !relative, width: relative ? width * size : width / size })}
      />
    </div>
  );
}
