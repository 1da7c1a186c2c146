import type { JSX } from "preact";

interface Props<Id extends string> {
  label: string;
  tabs: readonly (readonly [id: Id, title: string])[];
  selected: Id;
  onSelect: (id: Id) => void;
}

export function Tabs<Id extends string>({ label, tabs, selected, onSelect }: Props<Id>): JSX.Element {
  const step = (event: KeyboardEvent): void => {
    const offset = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[event.key];
    if (!offset) return;
    const next = (tabs.findIndex(([id]) => id === selected) + offset) % tabs.length;
    ((event.currentTarget as HTMLElement).children[next] as HTMLElement).focus();
    onSelect(tabs[next][0]);
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={step}>
      {tabs.map(([id, title]) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === selected}
          tabIndex={id === selected ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
