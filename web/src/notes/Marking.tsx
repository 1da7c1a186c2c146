import { Download, FolderOpen, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { type Handin, marksAsCsv } from "../../../wasm-bindings/teaching/handins.ts";
import { type Assignment, possiblePoints, readAssignment } from "../../../wasm-bindings/teaching/marking.ts";
import { divertFiles, pickFiles } from "../opening/files.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { download } from "../ui/download.ts";
import { notifyError } from "../ui/Notices.tsx";
import { files, name } from "../workspace/state.ts";
import { addFiles, addLinks, handins, markRest, marks } from "./marks.ts";
import { linkTo } from "./Parcel.tsx";

/** In another tab, so that the table stays. */
async function openHandin(handin: Handin): Promise<void> {
  // Browsers allow a new tab only during the click itself.
  const tab = open();
  if (!tab) return;
  tab.opener = null;
  try {
    tab.location.replace(await linkTo(await handin.open()));
  } catch (error) {
    tab.close();
    notifyError(error);
  }
}

function Table({ assignment }: { assignment: Assignment }): JSX.Element {
  const { tasks } = assignment;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div class="marks" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {["Hand-in", `Points of ${possiblePoints(tasks)}`, ...tasks.map(({ title }) => title), "Reasons"].map(
              (heading, index) => (
                <th key={index}>{heading}</th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {marks.value.rows.map(({ name, points, earned, reasons }, row) => (
            <tr key={row}>
              <td>
                <button type="button" title="Open in a new tab" onClick={() => openHandin(handins.value[row])}>
                  {name}
                </button>
              </td>
              {[points, ...earned].map((number, column) => (
                <td key={column}>{number}</td>
              ))}
              <td class="muted">{reasons.join("\n")}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Marks({ assignment }: { assignment: Assignment }): JSX.Element {
  useLayoutEffect(() => divertFiles(addFiles), []);
  useEffect(() => {
    let current = true;
    void markRest(assignment, () => current);
    return () => {
      current = false;
    };
  }, [handins.value]);
  const { rows } = marks.value;
  const count = handins.value.length;
  // The mark makes Excel read the names as UTF-8.
  const save = (): void =>
    download(`${name.value} marks.csv`, new Blob(["\ufeff", marksAsCsv(assignment, rows)], { type: "text/csv" }));
  const clear = (): void => {
    handins.value = [];
    marks.value = { rows: [] };
  };
  const paste = (event: ClipboardEvent): void => {
    if (addLinks(event.clipboardData?.getData("text") ?? "") > 0) event.preventDefault();
  };
  return (
    <>
      <p>
        Drop the hand-ins here: a zip, a folder or a model file for each. They are marked with this workspace's checks.
      </p>
      <div class="row wrap">
        <input class="field grow" aria-label="Links" placeholder="Or paste their links here" onPaste={paste} />
        <Button
          label="Choose files…"
          icon={FolderOpen}
          look="outlined"
          onClick={() => pickFiles(".zip,.mo,.jl,.ngpc")}
        />
      </div>
      {count > 0 && (
        <div class="row wrap">
          <output class="grow">
            {rows.length} of {count} marked
          </output>
          <Button label="Clear" icon={Trash2} onClick={clear} />
          <Button label="Save as CSV" icon={Download} look="primary" disabled={rows.length < count} onClick={save} />
        </div>
      )}
      {rows.length > 0 && <Table assignment={assignment} />}
    </>
  );
}

export function Marking(): JSX.Element {
  const assignment = useMemo(() => {
    try {
      return readAssignment(files.peek());
    } catch (error) {
      return (error as Error).message;
    }
  }, []);
  return (
    <Dialog title="Mark hand-ins" wide>
      {typeof assignment === "string" ? <p class="fault">{assignment}</p> : <Marks assignment={assignment} />}
    </Dialog>
  );
}
