import { FileDown } from "lucide-preact";
import type { JSX } from "preact";
import { nameOf } from "../../../wasm-bindings/workspace/kinds.ts";
import { simulator } from "../simulation/state.ts";
import { useRunAnswer } from "../simulation/useRunAnswer.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { download } from "../ui/download.ts";
import { counted } from "../units/numbers.ts";
import { exportRun } from "./export.ts";

function Offer({ label, about, onClick }: { label: string; about: string; onClick: () => void }): JSX.Element {
  return (
    <div>
      <Button label={label} icon={FileDown} look="item outlined" onClick={onClick} />
      <p class="muted">{about}</p>
    </div>
  );
}

export function SaveDialog(): JSX.Element {
  const { value: written = [], error, verdict } = useRunAnswer((id) => simulator.call("written", id), "");
  return (
    <Dialog title="Save results">
      <p role="status">{error ?? verdict}</p>
      <Offer
        label="Result file (.mat)"
        about="As Dymola and OpenModelica write it, with names and descriptions."
        onClick={() => exportRun("mat", (id) => simulator.call("mat", id))}
      />
      <Offer
        label="CSV at even steps"
        about="One row for each output interval, and none for events. Run settings has the interval."
        onClick={() => exportRun("csv", (id) => simulator.call("csv", id, { even: true }))}
      />
      {written.map(({ path, bytes }) => (
        <Offer
          key={path}
          label={path}
          about={`Written by the model: ${counted(bytes.length, "byte")}.`}
          onClick={() => download(nameOf(path), new Blob([bytes]))}
        />
      ))}
    </Dialog>
  );
}
