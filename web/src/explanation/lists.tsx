// Typesetting takes milliseconds for each formula, and a model may have thousands, so lists grow as they are scrolled.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Rows } from "../../../wasm-bindings/api/types.ts";
import { useAnswer } from "../assistant/useAnswer.ts";
import type { Lists, Overview } from "../engine/explained.ts";
import { Gap } from "../ui/Growing.tsx";
import { excerpt } from "./explain.ts";

const PAGE = 6;
/** The items of these hold several long formulas each. */
const PAGES: Partial<Record<keyof Lists, number>> = { differentiations: 2, loops: 2, sequence: 4, initialization: 4 };

/** Renders its children once it has come near the part of the pane that is in view. */
function Later({ children }: { children: ComponentChildren }): ComponentChildren {
  const [near, setNear] = useState(false);
  return near ? children : <Gap onNear={() => setNear(true)} />;
}

interface LocalProps<Item> {
  items: Item[];
  show: (item: Item) => JSX.Element;
  from?: number;
}

function LocalPage<Item>({ items, show, from = 0 }: LocalProps<Item>): JSX.Element {
  return (
    <>
      {items.slice(from, from + PAGE).map((item, index) => (
        <li key={index}>{show(item)}</li>
      ))}
      {from + PAGE < items.length && (
        <Later>
          <LocalPage items={items} show={show} from={from + PAGE} />
        </Later>
      )}
    </>
  );
}

export function LongList<Item>(props: LocalProps<Item>): JSX.Element {
  return (
    <ul>
      <LocalPage {...props} />
    </ul>
  );
}

interface RemoteProps<Name extends keyof Lists> {
  list: Name;
  query: string;
  overview: Overview;
  show: (item: Lists[Name]) => JSX.Element;
}

function RemotePage<Name extends keyof Lists>({ from, ...props }: RemoteProps<Name> & { from: number }): JSX.Element {
  const { list, query, overview, show } = props;
  const count = PAGES[list] ?? PAGE;
  const { value } = useAnswer(() => excerpt(overview, list, query, from, count), [query, overview]);
  if (!value) return <li class="later" aria-hidden="true" />;
  return (
    <>
      {query && from === 0 && <li class="muted">{value.total.toLocaleString("en")} found.</li>}
      {value.items.map((item, index) => (
        <li key={index}>{show(item)}</li>
      ))}
      {from + count < value.total && (
        <Later key={query}>
          <RemotePage {...props} from={from + count} />
        </Later>
      )}
    </>
  );
}

/** One of the lists that the worker keeps. */
export function ExplainedList<Name extends keyof Lists>(props: RemoteProps<Name>): JSX.Element {
  return (
    <ul key={props.list}>
      <RemotePage {...props} from={0} />
    </ul>
  );
}

interface RunProps<Item> {
  fetch: (numbers: Rows) => Promise<Item[]>;
  /** Anything that changes with the items. */
  version: unknown;
  /** How many to fetch at a time. */
  page: number;
  show: (item: Item) => JSX.Element;
}

function RunPage<Item>({ from, ...props }: RunProps<Item> & { from: number }): JSX.Element {
  const { fetch, version, page, show } = props;
  // One more tells whether the list goes on.
  const { value } = useAnswer(() => fetch({ from, to: from + page + 1 }), [version]);
  if (!value) return <li class="later" aria-hidden="true" />;
  return (
    <>
      {value.slice(0, page).map((item, index) => (
        <li key={index}>{show(item)}</li>
      ))}
      {value.length > page && (
        <Later>
          <RunPage {...props} from={from + page} />
        </Later>
      )}
    </>
  );
}

/** A list that a run keeps, such as its events, of which there may be 100,000. */
export function RunList<Item>(props: RunProps<Item>): JSX.Element {
  return (
    <ul>
      <RunPage {...props} from={0} />
    </ul>
  );
}
