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

/** The diagram writes Modelica, whose parts these repeat; a bond graph has its own palette. */
const OTHER_LANGUAGES = /^(Modia|EngeePhysicalFoundation|Orrery\.BondGraph)(\.|$)/;

const query = signal("");
const folder = signal("Modelica");

/** Tells parts of one name apart, such as the springs of `Rotational` and `Translational`. */
const domainOf = (name: string): string | undefined =>
  splitName(name)
    .slice(0, -1)
    .findLast((part) => !/^(Components|Basic|Sources|Sensors|Interfaces|Parts|Forces)$/.test(part));

/** The libraries' components, to drag into the diagram or to click. */
export function Palette({ onAdd }: { onAdd: (className: string) => void }): JSX.Element {
  const words = query.value.trim();
  const parent = folder.value;
  const { value: entries } = useAnswer(
    () => (words ? ask("search", words) : ask("classes", parent || undefined)),
    [words, parent],
  );
  const offered = entries?.filter(
    ({ name, kind, partial }) =>
      !partial && ["package", "model", "block", "connector"].includes(kind) && !OTHER_LANGUAGES.test(name),
  );
  const open = (name: string): void => {
    query.value = "";
    folder.value = name;
  };
  const isShared = (name: string): boolean =>
    offered?.some((other) => other.name !== name && splitName(other.name).at(-1) === splitName(name).at(-1)) ?? false;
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
        {isShared(name) && <span class="clipped muted">{domainOf(name)}</span>}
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
      {words && offered?.length === 0 && <p class="empty">No component matches “{words}”.</p>}
      <ul class="scroll tiles" aria-label="Components">
        {offered?.map(tile)}
      </ul>
    </>
  );
}
