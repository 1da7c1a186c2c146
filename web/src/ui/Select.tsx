import type { JSX } from "preact";

interface Props<Id extends string> {
  label: string;
  value: Id;
  options: readonly (readonly [id: Id, title: string])[];
  onChoose: (id: Id) => void;
}

export function Select<Id extends string>({ label, value, options, onChoose }: Props<Id>): JSX.Element {
  return (
    <select
      class="field"
      aria-label={label}
      value={value}
      onChange={(event) => onChoose(event.currentTarget.value as Id)}
    >
      {options.map(([id, title]) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </select>
  );
}
