import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { nameOf } from "../../../wasm-bindings/workspace/kinds.ts";
import { lazy } from "../ui/lazy.tsx";
import { libraryFile } from "../workspace/navigation.ts";
import { activeFile } from "../workspace/state.ts";
import { FileTabs } from "./FileTabs.tsx";
import { FileTree, hasTree, treeShown } from "./FileTree.tsx";
import "./files.css";

const Editor = lazy(async () => (await import("./Editor.tsx")).Editor);

const resource = computed(() => {
  const file = activeFile.value;
  return !libraryFile.value && file?.base64 && file.text === "" ? file : undefined;
});

/** A file that is not text. */
function Resource({ path, base64 = "" }: { path: string; base64?: string }): JSX.Element {
  const type = /\.(png|jpe?g|gif|bmp|webp)$/i.exec(path)?.[1];
  return (
    <div class="resource">
      {type ? (
        <img src={`data:image/${type};base64,${base64}`} alt={nameOf(path)} />
      ) : (
        <p class="empty">{nameOf(path)} is not text. Models can read it, and downloads hold it.</p>
      )}
    </div>
  );
}

export function CodeView(): JSX.Element {
  return (
    <>
      <FileTabs />
      <div class="code-view">
        {hasTree.value && treeShown.value && <FileTree />}
        {resource.value ? <Resource {...resource.value} /> : <Editor />}
      </div>
    </>
  );
}
