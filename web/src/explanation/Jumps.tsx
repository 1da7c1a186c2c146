// What impulses did, and the balances that say why.
import { Fragment, type JSX } from "preact";
import type { Balance, ExplainedJump, Jump, Term } from "../../../wasm-bindings/api/explanation-types.ts";
import { simulator } from "../simulation/state.ts";
import { Disclosure } from "../ui/Disclosure.tsx";
import { typeset } from "../units/display.ts";
import { counted, formatNumber } from "../units/numbers.ts";
import { Equation, showEquation, TimeLink } from "./items.tsx";
import { LongList, RunList } from "./lists.tsx";
import type { RunModes } from "./Modes.tsx";

const MOST_NAMED = 4;

const signed = (value: number): string => formatNumber(value, 6).replace(/^-/, "−");
const amount = (value: number, unit: string): string => `${signed(value)}\u00a0${typeset(unit)}`.trim();

/** What rounding leaves of a quantity that jumps to zero is not shown. */
const beside = (value: number, other: number): number => (Math.abs(value) < 1e-10 * Math.abs(other) ? 0 : value);

function Named({ title, items }: { title: string; items: [name: string, text: string][] }): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <>
      <dt class="muted">{title}</dt>
      <dd>
        {items.slice(0, MOST_NAMED).map(([name, text], index) => (
          <Fragment key={name}>
            {index > 0 && ", "}
            <code>{name}</code>&nbsp;{text}
          </Fragment>
        ))}
        {items.length > MOST_NAMED && (
          <span
            class="muted"
            title={items
              .slice(MOST_NAMED, 50)
              .map((item) => item.join(" "))
              .join("\n")}
          >
            {" "}
            and {items.length - MOST_NAMED} more
          </span>
        )}
      </dd>
    </>
  );
}

/** In SI units, like the balances that they enter. */
export function JumpSummary({ jump: { changes, impulses } }: { jump: Jump }): JSX.Element {
  return (
    <dl class="jump-summary">
      <Named title="Impulse" items={impulses.map(({ name, strength, unit }) => [name, amount(strength, unit)])} />
      <Named
        title="Jump"
        items={changes.map(({ name, before, after, unit }) => [
          name,
          `${signed(beside(before, after))}\u00a0→\u00a0${amount(beside(after, before), unit)}`,
        ])}
      />
    </dl>
  );
}

/** Such as "3 × 25 − (−75)". */
function sum(terms: Term[]): string {
  const parts = terms.map(([factor, value], index) => {
    const sign = index === 0 ? (factor < 0 ? "−" : "") : factor < 0 ? " − " : " + ";
    const lead = sign + (Math.abs(factor) === 1 ? "" : `${signed(Math.abs(factor))} × `);
    return lead + (lead && value < 0 ? `(${signed(value)})` : signed(value));
  });
  return parts.join("") || "0";
}

function showBalance({ equation, integrated, numbers }: Balance): JSX.Element {
  return (
    <Equation
      equation={{ ...equation, ...integrated }}
      note={numbers && `${sum(numbers.left)} = ${sum(numbers.right)}`}
    />
  );
}

function showJump(jump: ExplainedJump): JSX.Element {
  const { time, constraints, balances } = jump;
  const passing = balances.filter(({ stores }) => !stores);
  return (
    <div class="explained-group jump">
      <h3>
        At <TimeLink time={time} />
      </h3>
      <JumpSummary jump={jump} />
      <h4>What has to hold afterwards</h4>
      <LongList items={constraints} show={showEquation} />
      {balances.length > passing.length && <h4>The balance over the instant</h4>}
      <LongList items={balances.filter(({ stores }) => stores)} show={showBalance} />
      {passing.length > 0 && (
        <Disclosure title={`Passed on by ${counted(passing.length, "equation")}`}>
          <LongList items={passing} show={showBalance} />
        </Disclosure>
      )}
    </div>
  );
}

export function Jumps({ run: { id, version } }: { run: RunModes }): JSX.Element {
  return (
    <RunList fetch={(numbers) => simulator.call("jumps", id, numbers)} version={version} page={2} show={showJump} />
  );
}
