import type { Signal } from "@preact/signals";
import type { JSX } from "preact";

interface Props<Id extends string> {
  label: string;
  tabs: readonly (readonly [id: Id, title: string])[];
  selected: Signal<Id>;
}

export function Tabs<Id extends string>({ label, tabs, selected }: Props<Id>): JSX.Element {
  const select = (id: Id): void => {
    selected.value = id;
  };
  const step = (event: KeyboardEvent): void => {
    const offset = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[event.key];
    if (!offset) return;
    const next = (tabs.findIndex(([id]) => id === selected.value) + offset) % tabs.length;
    ((event.currentTarget as HTMLElement).children[next] as HTMLElement).focus();
    select(tabs[next][0]);
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={step}>
      {tabs.map(([id, title]) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === selected.value}
          tabIndex={id === selected.value ? 0 : -1}
          onClick={() => select(id)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
