import { Ellipsis, FolderTree, ListTree, Plus, Trash2, WrapText } from "lucide-preact";
import type { JSX } from "preact";
import { isClutter, isHidden, isModel, isTable } from "../../../wasm-bindings/workspace/kinds.ts";
import type { WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";
import { Button, Toggle } from "../ui/Button.tsx";
import { notify } from "../ui/Notices.tsx";
import { Popover } from "../ui/Popover.tsx";
import { libraryFile, showFile, wantedAction } from "../workspace/navigation.ts";
import { activeFile, addFile, files, opened, removeFile, renameFile } from "../workspace/state.ts";
import { faultyFiles, hasTree, treeShown } from "./FileTree.tsx";
import { TranslationButton } from "./Translation.tsx";

function rename(from: string, typed: string): void {
  const name = typed.trim();
  const to = /\.\w+$/.test(name) ? name : name + (/\.\w+$/.exec(from)?.[0] ?? "");
  if (to === from) return;
  const isPlain = !/(^|\/)\.*(\/|$)|[\\:*?"<>|]/.test(to) && !isClutter(to) && !(isHidden(to) && isModel(from));
  // A package holds files of all kinds, but elsewhere another ending would only hide a model.
  if (!isPlain || !(hasTree.value || isModel(to) || isTable(to) || /\.(txt|md)$/i.test(to))) {
    notify(
      "A file needs a plain name that ends in .mo, .jl or .ngpc, in .csv or .txt for data, or in .md for a lesson.",
    );
  } else if (!renameFile(from, to)) notify(`There is already a file called ${to}.`);
}

function remove(file: WorkspaceFile): void {
  const [workspace, before] = [opened.value, files.value];
  removeFile(file.path);
  if (file.text.trim() === "" && !file.base64) return;
  const after = files.value;
  const run = (): void => {
    if (files.value === after) files.value = before;
    addFile(file.path, file.text, file);
    if (opened.value !== workspace) notify(`${file.path} was put into the workspace that is open now.`);
  };
  notify(`Removed ${file.path}.`, { action: { label: "Undo", run } });
}

export function FileTabs(): JSX.Element {
  const library = libraryFile.value;
  const active = library ? undefined : activeFile.value;
  const tabs = hasTree.value ? (active ? [active] : []) : files.value;
  return (
    <div class="bar file-tabs">
      {hasTree.value && <Toggle label="Show the files" icon={FolderTree} look="icon small" on={treeShown} />}
      <nav class="row" aria-label="Files">
        {tabs.map(({ path }) => (
          <button
            key={path}
            type="button"
            class={faultyFiles.value.includes(path) ? "file faulty" : "file"}
            title={path}
            aria-current={path === active?.path}
            onClick={() => showFile(path)}
          >
            {path.split("/").slice(-2).join("/")}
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
