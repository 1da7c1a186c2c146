import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { closeDialog, Dialog, showDialog } from "../ui/Dialog.tsx";
import "./choice.css";

interface Option<Id> {
  id: Id;
  label: string;
  icon: LucideIcon;
  effect: string;
}

interface Props<Id> {
  title: string;
  options: Option<Id>[];
  answer: (id?: Id) => void;
}

function Choice<Id>({ title, options, answer }: Props<Id>): JSX.Element {
  useEffect(() => answer, []);
  const pick = (id: Id): void => {
    answer(id);
    closeDialog();
  };
  return (
    <Dialog title={title}>
      {options.map(({ id, label, icon: Icon, effect }) => (
        <button key={label} type="button" class="row choice" aria-label={label} title={effect} onClick={() => pick(id)}>
          <Icon aria-hidden="true" />
          <span class="grow">
            <strong>{label}</strong>
            <span class="muted">{effect}</span>
          </span>
        </button>
      ))}
    </Dialog>
  );
}

let asked = 0;

/** Undefined if the dialog is closed without an answer. */
export function choose<const Id>(title: string, options: Option<Id>[]): Promise<Id | undefined> {
  return new Promise((answer) => showDialog(<Choice key={asked++} title={title} options={options} answer={answer} />));
}
