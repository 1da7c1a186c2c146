import { Code, FlipHorizontal2, RotateCw, Trash2, ZoomIn } from "lucide-preact";
import type { JSX } from "preact";
import type { DiagramComponent, Gesture, Member, Placement } from "../../../wasm-bindings/api/editor-types.ts";
import type { Parameters } from "../../../wasm-bindings/api/types.ts";
import { ask } from "../assistant/ask.ts";
import { useAnswer } from "../assistant/useAnswer.ts";
import { model as compiled } from "../simulation/state.ts";
import { Button } from "../ui/Button.tsx";
import { typeset } from "../units/display.ts";
import { readNumber } from "../units/numbers.ts";
import { reveal } from "../workspace/navigation.ts";
import { overrides, sources } from "../workspace/state.ts";
import { change } from "./edits.ts";
import { Readings, variablesOf } from "./values.tsx";

interface Props {
  /** The model, and the path from it to the diagram that holds the component. */
  model: string;
  path: string[];
  component: DiagramComponent;
  /** Absent where only parameters can be changed. */
  edit?: (gesture: Gesture) => Promise<boolean>;
  onOpen: () => void;
  onRenamed: (name: string) => void;
  /** Of a bond graph's element: the variable that usually gives its law, and what stands in place of Rotate and Flip. */
  bonded?: { law?: string; control: JSX.Element };
}

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  readOnly?: boolean;
  /** Says whether the text was taken. */
  onSet: (text: string) => Promise<boolean>;
}

/** What is refused does not stay in it. */
function TextField({ label, value, onSet, ...input }: TextFieldProps): JSX.Element {
  const commit = async (field: HTMLInputElement): Promise<void> => {
    const typed = field.value.trim();
    const text = typed.includes(",") && readNumber(typed) !== undefined ? typed.replace(",", ".") : typed;
    field.value = (await onSet(text)) ? text : field.defaultValue;
    field.defaultValue = field.value;
  };
  return (
    <input
      key={value}
      class="field"
      aria-label={label}
      defaultValue={value}
      onChange={(event) => commit(event.currentTarget)}
      {...input}
    />
  );
}

interface FieldProps {
  member: Member;
  /** The value of its slider, which stands in place of the text's. */
  changed?: string;
  /** By name within the component. */
  onSet: (values: Parameters) => Promise<boolean>;
}

function Row({
  member,
  name,
  changed,
  children,
}: Omit<FieldProps, "onSet"> & { name: string; children: JSX.Element }): JSX.Element {
  return (
    <div class="row" title={member.description}>
      <span class={changed ? "name clipped changed" : "name clipped"}>{name}</span>
      {children}
      <span class="muted grow clipped">{[typeset(member.unit), member.description].filter(Boolean).join(" · ")}</span>
    </div>
  );
}

function ParameterField({ member, changed, onSet }: FieldProps): JSX.Element {
  const { name, value, modified, choices } = member;
  const own = changed ?? (modified ? value : "");
  const set = (text: string): Promise<boolean> => onSet({ [name]: text });
  return (
    <Row member={member} name={name} changed={changed}>
      {choices.length > 0 ? (
        <select
          class="field"
          aria-label={`Parameter ${name}`}
          value={own}
          onChange={(event) => set(event.currentTarget.value)}
        >
          <option value="">{modified ? "default" : value.split(".").at(-1)}</option>
          {[...new Set([...choices, own])].filter(Boolean).map((choice) => (
            <option key={choice} value={choice}>
              {choice.split(".").at(-1)}
            </option>
          ))}
        </select>
      ) : (
        <TextField label={`Parameter ${name}`} value={own} placeholder={value} onSet={set} />
      )}
    </Row>
  );
}

/** A start value that is typed here is meant to hold, so it is also `fixed`. */
function StartField({ member, onSet }: FieldProps): JSX.Element {
  const { name, start, fixed } = member;
  return (
    <Row member={member} name={`${name} at the start`}>
      <TextField
        label={`Start value of ${name}`}
        value={fixed === "true" ? start || "0" : ""}
        placeholder={`free, guess ${start || "0"}`}
        onSet={(text) => onSet({ [`${name}.start`]: text, [`${name}.fixed`]: text && "true" })}
      />
    </Row>
  );
}

/** What the class adds to its bases is what it is about. Start values follow that, and then the rest. */
function rankOf({ kind, tab, group, inherited, choices, modified }: Member): number {
  if (kind !== "parameter") return 2;
  if (tab && tab !== "General") return 5;
  if (choices.length > 0 && !modified) return 4;
  return inherited && !modified ? 3 : Number(group !== "");
}

export function Inspector({ model, path, component, edit, onOpen, onRenamed, bonded }: Props): JSX.Element {
  const { name, placement } = component;
  const ownName = [...path, name].join(".");
  // The elements of an array share one declaration.
  const fullName = [...path, component.array ?? name].join(".");
  const { value: details } = useAnswer(() => ask("describe", model, fullName), [fullName, sources.value]);
  const place = (fields: Partial<Placement>) => () =>
    edit?.({ kind: "place", placements: { [name]: { ...placement, ...fields } } });
  const rename = async (newName: string): Promise<boolean> => {
    const renamed = (await edit?.({ kind: "rename", name, newName })) ?? false;
    if (renamed) onRenamed(newName);
    return renamed;
  };
  const set = async (values: Parameters): Promise<boolean> => {
    const named = Object.fromEntries(Object.entries(values).map(([own, text]) => [`${fullName}.${own}`, text]));
    const written = await change(() => ask("setParameters", model, named));
    const kept = Object.entries(overrides.value).filter(([parameter]) => !(parameter in named));
    if (written && kept.length < Object.keys(overrides.value).length) overrides.value = Object.fromEntries(kept);
    return written;
  };
  const hasStart = ({ kind, name: own, start }: Member): boolean =>
    kind === "variable" && (start !== "" || compiled.value?.byName.get(`${ownName}.${own}`)?.kind === "state");
  const members = path.some((step) => step.includes("[")) ? [] : (details?.members ?? []);
  const given = members.find(({ name: own, modified }) => modified && (own === "e" || own === "f"));
  const law = bonded && (given?.name ?? bonded.law);
  const isSettable = (member: Member): boolean => member.kind === "parameter" || member.name === law;
  return (
    <>
      <div class="row">
        <TextField label="Component name" value={name} readOnly={!edit} onSet={rename} />
        <span class="muted grow clipped" title={component.className}>
          {component.className.split(".").at(-1)}
        </span>
        {bonded?.control}
        {edit && !bonded && (
          <Button
            label="Rotate"
            icon={RotateCw}
            look="icon small"
            onClick={place({ rotation: (placement.rotation + 270) % 360 })}
          />
        )}
        {edit && !bonded && (
          <Button label="Flip" icon={FlipHorizontal2} look="icon small" onClick={place({ width: -placement.width })} />
        )}
        {edit && (
          <Button label="Delete" icon={Trash2} look="icon small" onClick={() => edit({ kind: "remove", name })} />
        )}
        {component.opens && <Button label="Look inside" icon={ZoomIn} look="icon small" onClick={onOpen} />}
        <Button label="Show in the code" icon={Code} look="icon small" onClick={() => reveal(component.range)} />
      </div>
      <div class="scroll inspector">
        {members
          .filter((member) => isSettable(member) || hasStart(member))
          .sort((a, b) => rankOf(a) - rankOf(b))
          .map((member) => {
            // A bond graph's store keeps its start value without being `fixed`.
            const shown = bonded ? { ...member, fixed: "true" } : member;
            const Field = isSettable(member) ? ParameterField : StartField;
            const changed = overrides.value[`${ownName}.${member.name}`];
            return <Field key={member.name} member={shown} changed={changed} onSet={set} />;
          })}
        <Readings names={variablesOf(ownName)} prefix={`${ownName}.`} />
      </div>
    </>
  );
}
