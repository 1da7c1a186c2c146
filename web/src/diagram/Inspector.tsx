import { Code, FlipHorizontal2, RotateCw, Trash2, ZoomIn } from "lucide-preact";
import type { JSX } from "preact";
import type { DiagramComponent, Gesture, Member, Placement } from "../../../wasm-bindings/api/editor-types.ts";
import { ask } from "../assistant/ask.ts";
import { useAnswer } from "../assistant/useAnswer.ts";
import { Button } from "../ui/Button.tsx";
import { typeset } from "../units/display.ts";
import { reveal } from "../workspace/navigation.ts";
import { sources } from "../workspace/state.ts";
import { change } from "./edits.ts";
import { Readings, variablesOf } from "./values.tsx";

interface Props {
  /** The model, and the path from it to the diagram that holds the component. */
  model: string;
  path: string[];
  component: DiagramComponent;
  /** Absent where only parameters can be changed. */
  edit?: (gesture: Gesture) => Promise<void>;
  onOpen: () => void;
  onRenamed: (name: string) => void;
}

function Field({ member, onSet }: { member: Member; onSet: (text: string) => void }): JSX.Element {
  const { name, value, modified, choices, unit, description } = member;
  const commit = (event: Event): void => onSet((event.currentTarget as HTMLInputElement).value.trim());
  return (
    <div class="row" title={description}>
      <span class="name clipped">{name}</span>
      {choices.length > 0 ? (
        <select class="field" aria-label={`Parameter ${name}`} value={modified ? value : ""} onChange={commit}>
          <option value="">{modified ? "default" : value.split(".").at(-1)}</option>
          {[...new Set([...choices, ...(modified ? [value] : [])])].map((choice) => (
            <option key={choice} value={choice}>
              {choice.split(".").at(-1)}
            </option>
          ))}
        </select>
      ) : (
        <input
          key={value}
          class="field"
          aria-label={`Parameter ${name}`}
          defaultValue={modified ? value : ""}
          placeholder={value}
          onChange={commit}
        />
      )}
      <span class="muted grow clipped">{[typeset(unit), description].filter(Boolean).join(" · ")}</span>
    </div>
  );
}

export function Inspector({ model, path, component, edit, onOpen, onRenamed }: Props): JSX.Element {
  const { name, placement } = component;
  const ownName = [...path, name].join(".");
  // The elements of an array share one declaration.
  const fullName = [...path, component.array ?? name].join(".");
  const { value: details } = useAnswer(() => ask("describe", model, fullName), [fullName, sources.value]);
  const place = (fields: Partial<Placement>) => () =>
    edit?.({ kind: "place", placements: { [name]: { ...placement, ...fields } } });
  const rename = async (newName: string): Promise<void> => {
    await edit?.({ kind: "rename", name, newName });
    onRenamed(newName);
  };
  return (
    <>
      <div class="row">
        <input
          class="field"
          aria-label="Component name"
          readOnly={!edit}
          defaultValue={name}
          onChange={(event) => rename(event.currentTarget.value.trim())}
        />
        <span class="muted grow clipped" title={component.className}>
          {component.className.split(".").at(-1)}
        </span>
        {edit && (
          <Button
            label="Rotate"
            icon={RotateCw}
            look="icon small"
            onClick={place({ rotation: (placement.rotation + 270) % 360 })}
          />
        )}
        {edit && (
          <Button label="Flip" icon={FlipHorizontal2} look="icon small" onClick={place({ width: -placement.width })} />
        )}
        {edit && (
          <Button label="Delete" icon={Trash2} look="icon small" onClick={() => edit({ kind: "remove", name })} />
        )}
        {component.opens && <Button label="Look inside" icon={ZoomIn} look="icon small" onClick={onOpen} />}
        <Button label="Show in the code" icon={Code} look="icon small" onClick={() => reveal(component.range)} />
      </div>
      <div class="scroll inspector">
        <Readings names={variablesOf(ownName)} prefix={`${ownName}.`} />
        {details?.members
          .filter(({ kind }) => kind === "parameter" && !path.some((step) => step.includes("[")))
          .map((member) => (
            <Field
              key={member.name}
              member={member}
              onSet={(text) => change(() => ask("setParameters", model, { [`${fullName}.${member.name}`]: text }))}
            />
          ))}
      </div>
    </>
  );
}
