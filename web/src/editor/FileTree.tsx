import { computed, signal } from "@preact/signals";
import { ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { nameOf } from "../../../wasm-bindings/workspace/kinds.ts";
import { inPackageOrder } from "../../../wasm-bindings/workspace/packages.ts";
import { diagnostics } from "../simulation/state.ts";
import { groupBy } from "../ui/groups.ts";
import { narrow } from "../ui/preferences.ts";
import { libraryFile, showFile } from "../workspace/navigation.ts";
import { activeFile, emptyFolders, files, opened } from "../workspace/state.ts";

/** More files than this do not fit as tabs. */
const MAX_TABS = 8;

export const hasTree = computed(
  () =>
    files.value.length > MAX_TABS ||
    emptyFolders.value !== undefined ||
    files.value.some(({ path }) => path.includes("/")),
);
/** On a narrow screen the tree covers the text, so there it is shown only when asked for. */
export const treeShown = signal(false);
narrow.subscribe((isNarrow) => {
  treeShown.value = !isNarrow;
});

export const faultyFiles = computed(() =>
  diagnostics.value.flatMap(({ severity, range }) => (severity === "error" && range ? [range.file] : [])),
);

// As text, so that typing in a model sorts nothing.
const outline = computed(() =>
  JSON.stringify([
    ...files.value.map(({ path, text }) => ({ path, text: nameOf(path) === "package.order" ? text : "" })),
    ...(emptyFolders.value ?? []).map((path) => ({ path, text: "" })),
  ]),
);
const paths = computed(() =>
  inPackageOrder<{ path: string; text: string }>(JSON.parse(outline.value)).map(({ path }) => path),
);

const expanded = signal<string[]>([]);
opened.subscribe(() => {
  expanded.value = [];
});
const activePath = computed(() => (libraryFile.value ? undefined : activeFile.value?.path));
computed(() => [opened.value, activePath.value ?? ""] as const).subscribe(([, path]) => {
  const around = Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1));
  expanded.value = [...new Set([...expanded.peek(), ...around])];
});

function toggle(folder: string): void {
  const others = expanded.value.filter((other) => other !== folder);
  expanded.value = others.length < expanded.value.length ? others : [...others, folder];
}

function pick(path: string): void {
  showFile(path);
  if (narrow.value) treeShown.value = false;
}

function Folder({ folder, inside }: { folder: string; inside: string[] }): JSX.Element {
  const entries = groupBy(
    inside.filter((path) => path !== folder),
    (path) => path.slice(0, path.indexOf("/", folder.length) + 1 || undefined),
  );
  return (
    <ul>
      {Array.from(entries, ([path, within]) => {
        const isFolder = path.endsWith("/");
        const isOpen = isFolder && expanded.value.includes(path);
        const faulty = faultyFiles.value.some((file) => (isFolder ? file.startsWith(path) : file === path));
        return (
          <li key={path}>
            <button
              type="button"
              class={faulty ? "row tree-row faulty" : "row tree-row"}
              title={path}
              aria-expanded={isFolder ? isOpen : undefined}
              aria-current={path === activePath.value}
              onClick={() => (isFolder ? toggle : pick)(path)}
            >
              {isFolder && <ChevronRight aria-hidden="true" />}
              <span class="clipped">{path.slice(folder.length, isFolder ? -1 : undefined)}</span>
            </button>
            {isOpen && <Folder folder={path} inside={within} />}
          </li>
        );
      })}
    </ul>
  );
}

export function FileTree(): JSX.Element {
  const element = useRef<HTMLElement>(null);
  useEffect(
    () => element.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" }),
    [activePath.value],
  );
  return (
    <nav ref={element} class="file-tree" aria-label="File tree">
      <Folder folder="" inside={paths.value} />
    </nav>
  );
}
