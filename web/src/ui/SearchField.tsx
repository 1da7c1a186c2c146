import type { Signal } from "@preact/signals";
import type { JSX } from "preact";

/** Whether every word of the query is in one of the texts. */
export function matches(query: string, ...texts: string[]): boolean {
  const text = texts.join(" ").toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function SearchField({
  label,
  query,
  autofocus,
}: {
  label: string;
  query: Signal<string>;
  autofocus?: boolean;
}): JSX.Element {
  return (
    <input
      type="search"
      class="field search"
      aria-label={label}
      placeholder={label}
      autofocus={autofocus}
      value={query}
      onInput={(event) => {
        query.value = event.currentTarget.value;
      }}
    />
  );
}
