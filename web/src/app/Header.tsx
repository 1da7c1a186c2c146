import { computed } from "@preact/signals";
import {
  Download,
  FilePlus2,
  FolderOpen,
  FolderTree,
  History,
  LayoutGrid,
  Library,
  type LucideIcon,
  Menu,
  Moon,
  NotebookPen,
  PanelsTopLeft,
  Presentation,
  Redo2,
  Scale,
  Share2,
  ShieldAlert,
  Sun,
  Undo2,
  Workflow,
} from "lucide-preact";
import type { JSX } from "preact";
import { LibraryList } from "../libraries/LibraryList.tsx";
import { pickFiles } from "../opening/files.ts";
import { blankDiagram, blankWorkspace, startFrom } from "../opening/open.ts";
import { WorkspaceList } from "../opening/WorkspaceList.tsx";
import { downloadWorkspace } from "../sharing/shared.ts";
import { RunControls } from "../simulation/RunControls.tsx";
import { saveState } from "../storage/autosave.ts";
import { risk } from "../storage/keeping.ts";
import { Button, Toggle } from "../ui/Button.tsx";
import { showDialog } from "../ui/Dialog.tsx";
import { lazy } from "../ui/lazy.tsx";
import { Popover } from "../ui/Popover.tsx";
import { dark, narrow, presenting, toggleTheme } from "../ui/preferences.ts";
import { redo, redoable, type Step, undo, undoable } from "../workspace/history.ts";
import { isShown, type Pane, showPane } from "../workspace/panes.ts";
import { name } from "../workspace/state.ts";
import { newLesson, Share } from "./notes.tsx";
import { hasScene } from "./Results.tsx";

const Gallery = lazy(async () => (await import("../gallery/Gallery.tsx")).Gallery);

const PANES: [Pane, string][] = [
  ["source", "Model"],
  ["scene", "3D view"],
  ["plots", "Charts"],
  ["controls", "Parameters and variables"],
];

const saveLabel = computed(
  () => ({ untouched: "", saving: "Saved", saved: "Saved", failed: "Not saved" })[saveState.value],
);

function ThemeButton({ look }: { look: string }): JSX.Element {
  return (
    <Button
      label={dark.value ? "Light theme" : "Dark theme"}
      icon={dark.value ? Sun : Moon}
      look={look}
      onClick={toggleTheme}
    />
  );
}

function Retrace({
  label,
  step,
  ...button
}: {
  label: string;
  icon: LucideIcon;
  step?: Step;
  onClick: () => void;
}): JSX.Element {
  return (
    <Button {...button} label={step ? `${label} the change of ${step.subject}` : label} look="item" disabled={!step} />
  );
}

function RiskWarning(): JSX.Element | null {
  if (!risk.value || !["saving", "saved"].includes(saveState.value)) return null;
  return (
    <Popover label="Your work may be deleted" icon={ShieldAlert} look="icon small">
      <p class="risk">{risk}</p>
      <Button label="Download the workspace" icon={Download} look="item" onClick={downloadWorkspace} />
    </Popover>
  );
}

function WorkspaceMenu(): JSX.Element {
  return (
    <Popover label="Workspace" icon={Menu} look="icon">
      <Button label="New model" icon={FilePlus2} look="item" onClick={() => startFrom(blankWorkspace())} />
      <Button label="New diagram" icon={Workflow} look="item" onClick={() => startFrom(blankDiagram())} />
      <Button label="Add a lesson" icon={NotebookPen} look="item" onClick={newLesson} />
      <Button label="Your workspaces…" icon={History} look="item" onClick={() => showDialog(<WorkspaceList />)} />
      <hr />
      <Retrace label="Undo" icon={Undo2} step={undoable.value.at(-1)} onClick={undo} />
      <Retrace label="Redo" icon={Redo2} step={redoable.value.at(-1)} onClick={redo} />
      <hr />
      <Button label="Open files…" icon={FolderOpen} look="item" onClick={() => pickFiles()} />
      <Button label="Open a folder…" icon={FolderTree} look="item" onClick={() => pickFiles("folder")} />
      <Button label="Download the workspace" icon={Download} look="item" onClick={downloadWorkspace} />
      <hr />
      <Button label="Libraries…" icon={Library} look="item" onClick={() => showDialog(<LibraryList />)} />
      {narrow.value && <ThemeButton look="item" />}
      <a class="button item" href="third-party-notices.txt" target="_blank" rel="noreferrer">
        <Scale aria-hidden="true" />
        Licences and source
      </a>
    </Popover>
  );
}

function ViewsMenu(): JSX.Element {
  return (
    <Popover label="Views" icon={PanelsTopLeft} look="icon">
      {PANES.filter(([pane]) => pane !== "scene" || hasScene.value).map(([pane, title]) => (
        <label key={pane} class="row tree-row">
          <input
            type="checkbox"
            checked={isShown(pane)}
            onChange={(event) => showPane(pane, event.currentTarget.checked)}
          />
          {title}
        </label>
      ))}
    </Popover>
  );
}

export function Header(): JSX.Element {
  const compact = narrow.value;
  const quiet = compact || presenting.value;
  return (
    <header class="header">
      <div class="row identity">
        <WorkspaceMenu />
        <h1 class="row">
          <img src="icon.svg" alt="" />
          <span class={quiet ? "unseen" : undefined}>Orrery</span>
        </h1>
        <Button label="Examples" icon={LayoutGrid} look={quiet ? "icon" : ""} onClick={() => showDialog(<Gallery />)} />
        <input
          class="field title"
          aria-label="Workspace name"
          value={name}
          onInput={(event) => {
            name.value = event.currentTarget.value;
          }}
        />
        {(!quiet || saveLabel.value === "Not saved") && (
          <span class="muted saved" data-state={saveState}>
            {saveLabel}
          </span>
        )}
        {!presenting.value && <RiskWarning />}
      </div>
      <RunControls compact={quiet} />
      <div class="row">
        {!compact && (
          <>
            <ViewsMenu />
            <ThemeButton look="icon" />
            <Toggle
              label="Present"
              icon={Presentation}
              look={quiet ? "icon" : "present"}
              title={quiet ? "End the presentation (Escape)" : "Large type and thick lines, for a projector"}
              on={presenting}
            />
          </>
        )}
        <Button label="Share" icon={Share2} look={quiet ? "icon" : "outlined"} onClick={() => showDialog(<Share />)} />
      </div>
    </header>
  );
}
