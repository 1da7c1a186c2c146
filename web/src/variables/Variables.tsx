import { computed, useSignal } from "@preact/signals";
import { Grid3x3 } from "lucide-preact";
import type { JSX } from "preact";
import type { Variable } from "../../../wasm-bindings/api/types.ts";
import { elementCount, elementNames, familyOf, quantityOf, splitName } from "../engine/names.ts";
import { addChart, plotted, toggleVariable } from "../plots/charts.ts";
import { model } from "../simulation/state.ts";
import { Button } from "../ui/Button.tsx";
import { Disclosure } from "../ui/Disclosure.tsx";
import { Gap, Growing } from "../ui/Growing.tsx";
import { matches, SearchField } from "../ui/SearchField.tsx";
import { typeset, unitOf } from "../units/display.ts";
import "./variables.css";

interface Branch {
  variables: Variable[];
  components: Map<string, Branch>;
}

const PAGE = 100;

const listed = computed(() => {
  return (model.value?.variables ?? []).filter(
    ({ kind, type, dimensions, protected: hidden }) =>
      !hidden && type !== "String" && kind !== "constant" && kind !== "parameter" && elementCount(dimensions) > 0,
  );
});

const tree = computed(() => {
  const root: Branch = { variables: [], components: new Map() };
  for (const variable of listed.value) {
    let branch = root;
    const components = splitName(variable.name).slice(0, -1);
    for (const part of components.flatMap((component) => [familyOf(component) ?? [], component].flat())) {
      const child = branch.components.get(part) ?? { variables: [], components: new Map() };
      branch.components.set(part, child);
      branch = child;
    }
    branch.variables.push(variable);
  }
  return root;
});

function Leaf({ name, label }: { name: string; label: string }): JSX.Element {
  const about = model.value && quantityOf(name, model.value.byName);
  return (
    <label class="row tree-row variable" title={about?.description}>
      <input
        type="checkbox"
        aria-label={name}
        checked={plotted.value.has(name)}
        onChange={() => toggleVariable(name)}
      />
      <span class="clipped">{label}</span>
      <span class="muted grow clipped">{about?.description}</span>
      <span class="muted">{about && typeset(unitOf(about).name)}</span>
    </label>
  );
}

function Elements({ variable }: { variable: Variable }): JSX.Element {
  const limit = useSignal(PAGE);
  const showMore = (): void => {
    limit.value *= 2;
  };
  return (
    <>
      {elementNames(variable.name, variable.dimensions, limit.value).map((name) => (
        <Leaf key={name} name={name} label={splitName(name).at(-1) ?? name} />
      ))}
      {elementCount(variable.dimensions) > limit.value && <Gap key={limit.value} onNear={showMore} />}
    </>
  );
}

function Entry({ variable, label }: { variable: Variable; label: string }): JSX.Element {
  const { name, dimensions, kind } = variable;
  if (dimensions.length === 0) {
    return (
      <>
        <Leaf name={name} label={label} />
        {kind === "state" && <Leaf name={`der(${name})`} label={`der(${label})`} />}
      </>
    );
  }
  const whole = dimensions.length <= 2 && elementCount(dimensions) > 3 && (
    <Button
      label={`Show ${name} as a ${dimensions.length === 1 ? "profile" : "heat map"}`}
      icon={Grid3x3}
      look="icon small"
      onClick={() => addChart({ array: name, curves: [] })}
    />
  );
  return (
    <Disclosure title={`${label}[${dimensions.join("×")}]`} tools={whole}>
      <Elements variable={variable} />
    </Disclosure>
  );
}

function Component({ branch }: { branch: Branch }): JSX.Element {
  return (
    <Growing
      items={[...branch.variables, ...branch.components]}
      show={(item) =>
        Array.isArray(item) ? (
          <Disclosure key={item[0]} title={item[0]}>
            <Component branch={item[1]} />
          </Disclosure>
        ) : (
          <Entry key={item.name} variable={item} label={splitName(item.name).at(-1) ?? ""} />
        )
      }
    />
  );
}

export function Variables(): JSX.Element {
  const query = useSignal("");
  const found = query.value
    ? listed.value.filter(({ name, description }) => matches(query.value, name, description))
    : undefined;
  return (
    <>
      <SearchField label="Find a variable" query={query} />
      <div key={query.value} class="scroll variables">
        {found ? (
          <Growing items={found} show={(each) => <Entry key={each.name} variable={each} label={each.name} />} />
        ) : (
          <Component branch={tree.value} />
        )}
        {found?.length === 0 && <p class="empty">No variable matches.</p>}
      </div>
    </>
  );
}
