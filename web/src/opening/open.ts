// The ways into a workspace: a blank one, the address, and the list of saved ones.
import { OPENING } from "../../../wasm-bindings/workspace/examples.ts";
import { decodeLink } from "../../../wasm-bindings/workspace/link.ts";
import { createWorkspace, type Workspace } from "../../../wasm-bindings/workspace/workspace.ts";
import { mayLeave, openFresh, openSaved, savedWorkspaces } from "../storage/autosave.ts";
import type { SavedWorkspace } from "../storage/database.ts";
import { notifyError } from "../ui/Notices.tsx";
import { phonePage } from "../ui/preferences.ts";
import { exampleWorkspace, withExampleFiles } from "../workspace/examples.ts";
import { reveal } from "../workspace/navigation.ts";
import { opened, view } from "../workspace/state.ts";

const BLANK = `model Untitled "Describe your model here"
  parameter Real k = 1 "Rate of decay";
  Real x(start = 1, fixed = true);
equation
  der(x) = -k*x;
  annotation(experiment(StopTime = 5));
end Untitled;
`;

export function blankDiagram(): Workspace {
  return createWorkspace({
    files: [{ path: "Untitled.mo", text: "model Untitled\nend Untitled;\n" }],
    view: { source: "diagram" },
  });
}

export function blankWorkspace(): Workspace {
  return createWorkspace({ files: [{ path: "Untitled.mo", text: BLANK }] });
}

/** `keep` stores it at once; `fragment` lets Reload and Back find it while it is not stored. */
export async function openWorkspace(workspace: Workspace, { keep = false, fragment = "" } = {}): Promise<void> {
  if (!(await mayLeave())) return;
  history.pushState(null, "", location.pathname + (fragment && `#${fragment}`));
  openFresh(workspace, keep);
}

/** Opens a blank workspace, ready to be typed or drawn in. */
export async function startFrom(blank: Workspace): Promise<void> {
  const before = opened.value;
  await openWorkspace(blank, { keep: true });
  if (opened.value === before) return;
  phonePage.value = "model";
  if (view.source.value === "code") reveal({ file: blank.files[0].path, line: 1, column: 1 });
}

export async function reopenWorkspace(saved: SavedWorkspace): Promise<void> {
  if (!(await mayLeave())) return;
  history.pushState(null, "", location.pathname);
  try {
    await openSaved(saved.id);
  } catch (error) {
    notifyError(error);
  }
}

export async function linkedWorkspace(): Promise<Workspace | undefined> {
  return location.hash.length > 1 ? withExampleFiles(await decodeLink(location.hash)) : undefined;
}

/** A link if there is one; else this tab's workspace, the one last worked on, or the opening example. */
export async function openAddress(): Promise<void> {
  if (!(await mayLeave())) return;
  try {
    const linked = /^#(lesson|course)\b/.test(location.hash)
      ? await (await import("./course.ts")).addressedLesson(location.hash)
      : await linkedWorkspace();
    if (linked) return openFresh(linked);
    const saved = await savedWorkspaces();
    const last =
      saved.find(({ id }) => id === history.state?.workspace) ?? (history.state?.example ? undefined : saved[0]);
    if (last) return await openSaved(last.id);
  } catch (error) {
    notifyError(error);
    if (opened.value > 0) return;
  }
  if (!location.hash) history.replaceState({ example: true }, "");
  openFresh(await exampleWorkspace(OPENING));
}
