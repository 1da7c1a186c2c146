import { signal } from "@preact/signals";
import { ArrowUp } from "lucide-preact";
import type { JSX } from "preact";
import type { ClassEntry } from "../../../wasm-bindings/api/editor-types.ts";
import { ask } from "../assistant/ask.ts";
import { useAnswer } from "../assistant/useAnswer.ts";
import { splitName } from "../engine/names.ts";
import { ClassIcon } from "../libraries/ClassIcon.tsx";
import { Button } from "../ui/Button.tsx";
import { SearchField } from "../ui/SearchField.tsx";
import { CLASS_TYPE } from "./Canvas.tsx";

const query = signal("");
const folder = signal("Modelica");

/** The libraries' components, to drag into the diagram or to click. */
export function Palette({ onAdd }: { onAdd: (className: string) => void }): JSX.Element {
  const words = query.value.trim();
  const parent = folder.value;
  const { value: entries } = useAnswer(
    () => (words ? ask("search", words) : ask("classes", parent || undefined)),
    [words, parent],
  );
  const offered = entries?.filter(
    ({ kind, partial }) => !partial && ["package", "model", "block", "connector"].includes(kind),
  );
  const open = (name: string): void => {
    query.value = "";
    folder.value = name;
  };
  const tile = ({ name, kind, description }: ClassEntry): JSX.Element => (
    <li key={name}>
      <button
        type="button"
        class="tile"
        title={`${name}\n${description}`}
        aria-label={name}
        draggable={kind !== "package"}
        onDragStart={(event) => event.dataTransfer?.setData(CLASS_TYPE, name)}
        onClick={() => (kind === "package" ? open(name) : onAdd(name))}
      >
        <ClassIcon name={name} />
        <span class="clipped">{splitName(name).at(-1)}</span>
      </button>
    </li>
  );
  return (
    <>
      <div class="row">
        <Button
          label="Up one package"
          icon={ArrowUp}
          look="icon small"
          disabled={!parent || !!words}
          onClick={() => open(splitName(parent).slice(0, -1).join("."))}
        />
        <span class="muted grow clipped">{words ? "Found" : parent || "Libraries"}</span>
        <SearchField label="Find a component" query={query} />
      </div>
      <ul class="scroll tiles" aria-label="Components">
        {offered?.map(tile)}
      </ul>
    </>
  );
}
