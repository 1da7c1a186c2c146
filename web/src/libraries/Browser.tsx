import { computed, signal } from "@preact/signals";
import { ChevronRight, Code, Copy, FilePen, Library, Play } from "lucide-preact";
import type { JSX } from "preact";
import type { ClassDetails, ClassEntry, Member } from "../../../wasm-bindings/api/editor-types.ts";
import { createWorkspace } from "../../../wasm-bindings/workspace/workspace.ts";
import { ask } from "../assistant/ask.ts";
import { useAnswer } from "../assistant/useAnswer.ts";
import { splitName } from "../engine/names.ts";
import { ClassDocumentation } from "../lesson/ClassDocumentation.tsx";
import { openWorkspace } from "../opening/open.ts";
import { modelNames } from "../simulation/state.ts";
import { neededLibraries } from "../storage/libraries.ts";
import { Button } from "../ui/Button.tsx";
import { copy } from "../ui/clipboard.ts";
import { showDialog } from "../ui/Dialog.tsx";
import { notifyError } from "../ui/Notices.tsx";
import { phonePage } from "../ui/preferences.ts";
import { SearchField } from "../ui/SearchField.tsx";
import { typeset } from "../units/display.ts";
import { chooseModel } from "../workspace/history.ts";
import { reveal, browsedClass as shown } from "../workspace/navigation.ts";
import { files } from "../workspace/state.ts";
import { ClassIcon } from "./ClassIcon.tsx";
import { copyClass } from "./copy.ts";
import { LibraryList } from "./LibraryList.tsx";
import "./browser.css";

const query = signal("");
const path = computed(() => (shown.value ? splitName(shown.value) : []));

function show(name: string): void {
  query.value = "";
  shown.value = name;
}

function Entries({ entries, full }: { entries: ClassEntry[]; full?: boolean }): JSX.Element {
  return (
    <ul aria-label="Classes">
      {entries.map(({ name, kind, description, hasChildren }) => (
        <li key={name}>
          <button
            type="button"
            class="row tree-row class-entry"
            aria-label={full ? `${name} ${description}` : undefined}
            onClick={() => show(name)}
          >
            {kind === "type" ? <span class="class-icon" /> : <ClassIcon name={name} />}
            <span class="grow">
              <strong class="clipped">{splitName(name).at(-1)}</strong>
              {full && <span class="clipped">{splitName(name).slice(0, -1).join(".")}</span>}
              <span class="muted clipped">{description}</span>
            </span>
            {hasChildren && kind === "package" && <ChevronRight aria-hidden="true" />}
          </button>
        </li>
      ))}
    </ul>
  );
}

function Members({ title, members }: { title: string; members: Member[] }): JSX.Element | null {
  if (members.length === 0) return null;
  return (
    <table class="members">
      <caption class="list-heading">{title}</caption>
      <tbody>
        {members.map(({ name, value, unit, description }) => (
          <tr key={name}>
            <th scope="row">
              <code>{name}</code>
            </th>
            <td>
              {description}{" "}
              <span class="muted">{[value && `= ${value}`, typeset(unit)].filter(Boolean).join(" ")}</span>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function simulate(model: string): void {
  if (modelNames.value.includes(model)) {
    chooseModel(model);
    phonePage.value = "results";
    return;
  }
  const text = `// This workspace runs ${model}.\n// To change it, write a model here that extends it.\n`;
  const files = [{ path: "Untitled.mo", text }];
  const name = splitName(model).at(-1);
  void openWorkspace(
    createWorkspace({ name, files, model, libraries: neededLibraries.value, view: { source: "diagram" } }),
    { keep: true },
  );
}

function Details({ details }: { details: ClassDetails }): JSX.Element {
  const { name, kind, members } = details;
  const of = (...kinds: string[]): Member[] => members.filter((member) => kinds.includes(member.kind));
  const own = files.value.some(({ path }) => path === details.range.file);
  const runnable = own
    ? modelNames.value.includes(name)
    : kind === "model" && !details.partial && of("port").length === 0;
  return (
    <article class="class-details stack">
      <header class="row">
        {kind !== "package" && <ClassIcon name={name} />}
        <div class="grow">
          <h2>{splitName(name).at(-1)}</h2>
          <p class="muted">{details.description}</p>
        </div>
      </header>
      <div class="row wrap">
        {runnable && <Button label="Simulate" icon={Play} look="outlined small" onClick={() => simulate(name)} />}
        {kind !== "package" && (
          <Button label="Copy the name" icon={Copy} look="outlined small" onClick={() => copy(name, name)} />
        )}
        <Button label="Source" icon={Code} look="outlined small" onClick={() => reveal(details.range)} />
        {!own && (
          <Button
            label="Edit a copy"
            icon={FilePen}
            look="outlined small"
            onClick={() => copyClass(details).catch(notifyError)}
          />
        )}
      </div>
      {kind !== "package" && <ClassDocumentation details={details} onClass={show} />}
      <Members title="Parameters" members={of("parameter", "constant")} />
      <Members title="Ports" members={of("port")} />
      <Members title="Variables" members={of("variable")} />
    </article>
  );
}

function Page({ name }: { name: string }): JSX.Element {
  const { value, error } = useAnswer(
    () => Promise.all([name ? ask("describe", name) : undefined, ask("classes", name || undefined)]),
    [name],
  );
  const [details, children] = value ?? [];
  return (
    <>
      {!value && <p class="empty">{error ?? "Reading the library…"}</p>}
      {details && <Details details={details} />}
      {children && <Entries entries={children} />}
      {details?.kind === "package" && (
        <div class="class-details">
          <ClassDocumentation details={details} onClass={show} />
        </div>
      )}
    </>
  );
}

function Found({ words }: { words: string }): JSX.Element {
  const { value: found, error } = useAnswer(() => ask("search", words), [words]);
  if (!found?.length) return <p class="empty">{error ?? (found ? "No class matches." : "Searching…")}</p>;
  return <Entries entries={found} full />;
}

export function Browser(): JSX.Element {
  const words = query.value.trim();
  return (
    <>
      <div class="row browser-tools">
        <SearchField label="Search the libraries" query={query} />
        <Button label="Libraries…" icon={Library} look="icon" onClick={() => showDialog(<LibraryList />)} />
      </div>
      {!words && path.value.length > 0 && (
        <nav class="row wrap crumbs" aria-label="Path into the libraries">
          {["All", ...path.value.slice(0, -1)].map((part, depth) => (
            <button key={depth} type="button" class="row" onClick={() => show(path.value.slice(0, depth).join("."))}>
              {part}
              <ChevronRight aria-hidden="true" />
            </button>
          ))}
        </nav>
      )}
      <div key={words ? "" : shown.value} class="scroll">
        {words ? <Found words={words} /> : <Page name={shown.value} />}
      </div>
    </>
  );
}
