import type { JSX } from "preact";
import type { Varied } from "../../../wasm-bindings/api/study-types.ts";
import { Adder, BoundFields } from "./fields.tsx";
import { aboutOf, isOwn, isStart, states, tunables } from "./subjects.ts";

/** The rest are in the menu below. */
const MOST_OFFERED = 10;

interface Props {
  vary: Varied[];
  withStarts?: boolean;
  usual: (name: string) => Omit<Varied, "name">;
  onChange: (vary: Varied[]) => void;
}

/** The parameters and start values that a search may move, each with its bounds. */
export function VaryList({ vary, withStarts, usual, onChange }: Props): JSX.Element {
  const candidates = [...tunables.value, ...(withStarts ? states.value : [])].map((variable) => ({
    name: variable.tunable ? variable.name : `${variable.name}.start`,
    own: isOwn(variable),
  }));
  const own = candidates.filter((each) => each.own);
  const offered = [...(own.length > 0 ? own : candidates).slice(0, MOST_OFFERED), ...vary].map(({ name }) => name);
  return (
    <fieldset class="stack tight">
      <legend>What may change</legend>
      <ul class="ticks">
        {[...new Set(offered)].map((name) => {
          const varied = vary.find((each) => each.name === name);
          return (
            <li key={name} class="row wrap">
              <label class="row grow">
                <input
                  type="checkbox"
                  aria-label={`Vary ${name}`}
                  checked={varied !== undefined}
                  onChange={() => onChange(varied ? vary.filter((each) => each !== varied) : [...vary, { name }])}
                />
                <b>{name}</b>
                <span class="muted clipped">{isStart(name) ? "Start value" : aboutOf(name).description}</span>
              </label>
              {varied && (
                <BoundFields
                  varied={varied}
                  usual={usual(name)}
                  onChange={(changed) => onChange(vary.map((each) => (each === varied ? changed : each)))}
                />
              )}
            </li>
          );
        })}
      </ul>
      <Adder
        label="Another parameter"
        names={candidates.map(({ name }) => name).filter((name) => !offered.includes(name))}
        onAdd={(name) => onChange([...vary, { name }])}
      />
    </fieldset>
  );
}
