import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatSetting, readNumber } from "../units/numbers.ts";
import { notify } from "./Notices.tsx";

interface Props {
  label: string;
  value: number | undefined;
  placeholder?: string;
  disabled?: boolean;
  /** Says what is wrong with a number, if anything is. */
  check?: (value: number) => string | undefined;
  /** Receives undefined when the field is emptied. */
  onCommit: (value: number | undefined) => void;
}

export const positive = (value: number): string | undefined => (value > 0 ? undefined : "must be greater than 0");

/** Takes effect on Enter or on leaving, so that a half-typed number never runs. */
export function NumberField({ label, value, placeholder, disabled, check, onCommit }: Props): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const fault = (text: string): string | undefined => {
    if (text.trim() === "") return undefined;
    const number = readNumber(text);
    return number === undefined ? "must be a number, such as 2.5 or 1e-3" : check?.(number);
  };
  const commit = (text: string): void => {
    const message = fault(text);
    if (message) notify(`${label} ${message}.`);
    else onCommit(readNumber(text));
    setDraft(undefined);
  };
  return (
    <input
      class="field number"
      aria-label={label}
      aria-invalid={draft !== undefined && fault(draft) !== undefined}
      autocomplete="off"
      placeholder={placeholder}
      disabled={disabled}
      size={6}
      value={draft ?? (value === undefined ? "" : formatSetting(value))}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => commit(event.currentTarget.value)}
      onFocus={(event) => event.currentTarget.select()}
      onKeyDown={(event) => event.key === "Escape" && setDraft(undefined)}
    />
  );
}
