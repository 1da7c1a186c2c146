import { Ellipsis, ListTree, Plus, Trash2, WrapText } from "lucide-preact";
import type { JSX } from "preact";
import { isModel, isTable } from "../../../wasm-bindings/workspace/kinds.ts";
import { diagnostics } from "../simulation/state.ts";
import { Button } from "../ui/Button.tsx";
import { notify } from "../ui/Notices.tsx";
import { Popover } from "../ui/Popover.tsx";
import { libraryFile, showFile, wantedAction } from "../workspace/navigation.ts";
import { activeFile, addFile, files, opened, removeFile, renameFile } from "../workspace/state.ts";
import { TranslationButton } from "./Translation.tsx";

function rename(from: string, typed: string): void {
  const name = typed.trim();
  const to = /\.\w+$/.test(name) ? name : name + (/\.\w+$/.exec(from)?.[0] ?? "");
  if (to === from) return;
  if (/^[./]|\/\.|[\\:*?"<>|]/.test(to) || !(isModel(to) || isTable(to) || /\.txt$/i.test(to))) {
    notify("A file needs a plain name that ends in .mo, .jl or .ngpc, or in .csv or .txt for data.");
  } else if (files.value.some((file) => file.path === to)) notify(`There is already a file called ${to}.`);
  else renameFile(from, to);
}

function remove({ path, text }: { path: string; text: string }): void {
  const workspace = opened.value;
  removeFile(path);
  if (text.trim() === "") return;
  const run = (): void => {
    addFile(path, text);
    if (opened.value !== workspace) notify(`${path} was put into the workspace that is open now.`);
  };
  notify(`Removed ${path}.`, { action: { label: "Undo", run } });
}

export function FileTabs(): JSX.Element {
  const library = libraryFile.value;
  const active = library ? undefined : activeFile.value;
  const faulty = new Set(
    diagnostics.value.filter(({ severity }) => severity === "error").map(({ range }) => range?.file),
  );
  return (
    <div class="bar file-tabs">
      <nav class="row" aria-label="Files">
        {files.value.map(({ path }) => (
          <button
            key={path}
            type="button"
            class={faulty.has(path) ? "file faulty" : "file"}
            title={path}
            aria-current={path === active?.path}
            onClick={() => showFile(path)}
          >
            {path.replace(/^.*\/(?!package\.mo$)/, "")}
          </button>
        ))}
        {library && (
          <span class="file" title={library} aria-current="true">
            {library.split("/").at(-1)} (read-only)
          </span>
        )}
      </nav>
      <Button label="New file" icon={Plus} look="icon small" onClick={() => addFile("Untitled.mo", "")} />
      <span class="grow" />
      <Button
        label="Outline"
        icon={ListTree}
        look="icon small"
        onClick={() => {
          wantedAction.value = "editor.action.quickOutline";
        }}
      />
      <Button
        label="Format"
        icon={WrapText}
        look="icon small"
        disabled={!active}
        onClick={() => {
          wantedAction.value = "editor.action.formatDocument";
        }}
      />
      {active && (
        <Popover label="File options" icon={Ellipsis} look="icon small">
          <div class="form">
            <label>
              <span class="muted">File name</span>
              <input
                class="field"
                defaultValue={active.path}
                onChange={(event) => rename(active.path, event.currentTarget.value)}
              />
            </label>
          </div>
          <TranslationButton file={active} />
          <Button
            label="Remove file"
            icon={Trash2}
            look="item"
            disabled={files.value.length === 1}
            onClick={() => remove(active)}
          />
        </Popover>
      )}
    </div>
  );
}
