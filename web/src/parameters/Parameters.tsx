import { computed, useSignal } from "@preact/signals";
import { PenLine, RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import type { Variable } from "../../../wasm-bindings/api/types.ts";
import { familyOf, isStartValue, splitName } from "../engine/names.ts";
import { model, overridesOf } from "../simulation/state.ts";
import { Button } from "../ui/Button.tsx";
import { Disclosure } from "../ui/Disclosure.tsx";
import { Growing } from "../ui/Growing.tsx";
import { groupBy } from "../ui/groups.ts";
import { matches, SearchField } from "../ui/SearchField.tsx";
import { overrides } from "../workspace/state.ts";
import { ParameterRow } from "./ParameterRow.tsx";
import { writeParameters } from "./write.ts";
import "./parameters.css";

/** With more parameters of the model's own, the search comes before them and covers them too. */
const MOST_UNSEARCHED = 30;

const settable = computed(
  () => model.value?.variables.filter((variable) => variable.settable && !variable.protected) ?? [],
);
const changedCount = computed(() =>
  model.value ? Object.keys(overridesOf(model.value)).length : Object.keys(overrides.value).length,
);

/** By the component that they belong to; the model's own, and start values that a fit has set, under "". */
const groups = computed(() => {
  const byComponent = new Map<string, Variable[]>([["", []]]);
  for (const variable of settable.value) {
    const parts = splitName(variable.name);
    const component = parts.length > 1 && !isStartValue(variable.name, model.value?.byName) ? parts[0] : "";
    const group = byComponent.get(component) ?? [];
    group.push(variable);
    byComponent.set(component, group);
  }
  return byComponent;
});

function Rows({ variables }: { variables: Variable[] }): JSX.Element {
  return (
    <ul>
      <Growing items={variables} show={(variable) => <ParameterRow key={variable.name} variable={variable} />} />
    </ul>
  );
}

function Components({ components, open }: { components: [string, Variable[]][]; open: boolean }): JSX.Element {
  const families = groupBy(components, ([component]) => familyOf(component) ?? component);
  const show = ([component, variables]: [string, Variable[]]): JSX.Element => (
    <Disclosure key={component} title={component} open={open}>
      <Rows variables={variables} />
    </Disclosure>
  );
  return (
    <Growing
      items={[...families]}
      show={([family, members]) =>
        members.length === 1 ? (
          show(members[0])
        ) : (
          <Disclosure key={family} title={family} open={open}>
            <Growing items={members} show={show} />
          </Disclosure>
        )
      }
    />
  );
}

export function ChosenParameters({ names }: { names: string[] }): JSX.Element {
  return (
    <Rows
      variables={[...new Set(names)].flatMap((name) => settable.value.filter((variable) => variable.name === name))}
    />
  );
}

export function Parameters({ above }: { above: JSX.Element }): JSX.Element {
  const query = useSignal("");
  const [[, own], ...components] = groups.value;
  const crowded = own.length > MOST_UNSEARCHED;
  const searched = crowded ? settable.value : components.flatMap(([, variables]) => variables);
  const found = query.value
    ? searched.filter(({ name, description }) => matches(query.value, name, description))
    : undefined;
  const search = searched.length > 0 && <SearchField label="Find a parameter" query={query} />;
  return (
    <>
      {crowded && search}
      <div class="scroll">
        {above}
        {!(crowded && found) && <Rows variables={own} />}
        {!(crowded && found) && components.length > 0 && <h2 class="list-heading">Components</h2>}
        {!crowded && search}
        {found && <Rows key={query.value} variables={found} />}
        {!found && <Components components={components} open={own.length === 0 && settable.value.length <= 12} />}
        {model.value && (found ?? [...settable.value, ...model.value.controls]).length === 0 && (
          <p class="empty">{found ? "No parameter matches." : "Declare a parameter, and it gets a slider here."}</p>
        )}
      </div>
      {changedCount.value > 0 && (
        <div class="row wrap parameter-actions">
          <Button label="Write into the code" icon={PenLine} look="small" onClick={writeParameters} />
          <Button
            label="Reset all"
            icon={RotateCcw}
            look="small"
            onClick={() => {
              overrides.value = {};
            }}
          />
        </div>
      )}
    </>
  );
}
