import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useAnswer } from "../assistant/useAnswer.ts";
import type { Lists, Overview } from "../engine/explained.ts";
import { compiles, model } from "../simulation/state.ts";
import { SearchField } from "../ui/SearchField.tsx";
import { counted } from "../units/numbers.ts";
import { SourceLink } from "../workspace/SourceLink.tsx";
import { opened, view } from "../workspace/state.ts";
import { explain } from "./explain.ts";
import { IncidenceMatrix } from "./IncidenceMatrix.tsx";
import { Names, showBlock, showDifferentiation, showEquation, showState } from "./items.tsx";
import { Jumps } from "./Jumps.tsx";
import { ExplainedList, LongList } from "./lists.tsx";
import { ModeChoice, ModeList, type RunModes, useRunModes } from "./Modes.tsx";
import { RunReport } from "./RunReport.tsx";
import "./explanation.css";

const MOST_SIZES = 6;

const query = signal("");
opened.subscribe(() => {
  query.value = "";
});

/** Such as "2 × (8 torn to 1), 3 torn to 2": sizes before and after tearing, the largest first. */
function systemSizes(blocks: Overview["blocks"]): string {
  const counts = new Map<string, number>();
  for (const { size, torn } of blocks.toSorted((a, b) => b.size - a.size)) {
    const text = `${size} torn to ${torn}`;
    counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  const sizes = [...counts].map(([size, count]) => (count > 1 ? `${count} × (${size})` : size));
  return sizes.slice(0, MOST_SIZES).join(", ") + (sizes.length > MOST_SIZES ? ", …" : "") || "none";
}

function Counts({ overview: { counts, blocks } }: { overview: Overview }): JSX.Element {
  const figures = {
    Components: counts.components,
    Unknowns: counts.unknowns,
    Equations: counts.equations,
    "Aliases removed": counts.aliases,
    States: counts.states,
    "Linear systems": systemSizes(blocks.filter(({ kind }) => kind === "linear")),
    "Nonlinear systems": systemSizes(blocks.filter(({ kind }) => kind === "nonlinear")),
  };
  return (
    <dl class="counts">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name} class={typeof figure === "string" ? "sizes" : undefined}>
          <dt class="muted">{name}</dt>
          <dd>{figure.toLocaleString("en")}</dd>
        </div>
      ))}
    </dl>
  );
}

interface Step {
  id: string;
  title: string;
  lead: string;
  searchable?: boolean;
  body: ComponentChildren;
}

function stepsOf(overview: Overview, run: RunModes | undefined): Step[] {
  const { counts, lengths, connections, stateSets, clocks } = overview;
  const list = <Name extends keyof Lists>(name: Name, show: (item: Lists[Name]) => JSX.Element): JSX.Element => (
    <ExplainedList key={name} list={name} query={query.value} overview={overview} show={show} />
  );
  const plain = <Name extends keyof Lists>(
    name: Name,
    show: (item: Lists[Name]) => JSX.Element,
    lead: string,
    none: string,
  ): Omit<Step, "id" | "title"> =>
    lengths[name] > 0 ? { lead, searchable: true, body: list(name, show) } : { lead: none, body: null };
  const steps: (Step | false)[] = [
    {
      id: "flat",
      title: "Flatten",
      ...plain(
        "equations",
        showEquation,
        `The model becomes one list of ${counted(counts.equations, "equation")}.${
          connections > 0
            ? ` Connections give ${connections.toLocaleString("en")}: potentials are equal, and flows sum to zero.`
            : ""
        }`,
        "The model has no equations.",
      ),
    },
    {
      id: "aliases",
      title: "Aliases",
      ...plain(
        "aliases",
        showEquation,
        "A variable that merely equals another, or a constant, is replaced by it. It can still be plotted.",
        "No variable merely equals another, so none was removed.",
      ),
    },
    {
      id: "index",
      title: "Index reduction",
      ...plain(
        "differentiations",
        showDifferentiation,
        "An equation that ties states together cannot give their derivatives as it stands, so it is differentiated.",
        "No equation ties states together, so none had to be differentiated.",
      ),
    },
    {
      id: "states",
      title: "States",
      lead:
        counts.states > 0
          ? `The solver integrates ${counted(counts.states, "state")}. All else follows from them and from time.`
          : "The model has no states.",
      searchable: lengths.stateDeclarations > 0,
      body: (
        <>
          {stateSets.map(({ count, candidates }, index) => (
            <p key={index} class="explained-group">
              {count} of <Names names={candidates} />, chosen afresh as the run goes.
            </p>
          ))}
          {list("stateDeclarations", showState)}
        </>
      ),
    },
    {
      id: "sorting",
      title: "Sorting",
      lead: "Each row is an equation, each column an unknown. Sorted, an equation needs only what those above it give, except in a loop.",
      body: <IncidenceMatrix overview={overview} />,
    },
    {
      id: "sequence",
      title: "Sequence",
      ...plain(
        "sequence",
        showBlock,
        "From time and the states, each equation in turn gives the unknown in bold.",
        "Nothing is left to solve.",
      ),
    },
    {
      id: "loops",
      title: "Loops",
      ...plain(
        "loops",
        showBlock,
        "The equations of an algebraic loop must be solved together. Tearing leaves only a few of its unknowns to a solver.",
        "There are no algebraic loops: every equation is solved alone.",
      ),
    },
    clocks.length > 0 && {
      id: "clocks",
      title: "Clocks",
      lead: "The equations of each clock partition are solved only when its clock ticks.",
      body: (
        <LongList
          items={clocks}
          show={({ name, description, variables, range }) => (
            <div class="explained-group">
              <h3>
                {name} <SourceLink range={range} />
              </h3>
              <code>{description}</code> drives <Names names={variables} />.
            </div>
          )}
        />
      ),
    },
    !run?.chosen && {
      id: "start",
      title: "Start",
      lead:
        lengths.assumed > 0
          ? "The model leaves its start open, so these start values were assumed."
          : "The model settles its own start, so nothing was assumed.",
      searchable: true,
      body: (
        <>
          {lengths.assumed > 0 && list("assumed", showEquation)}
          {lengths.initialization > 0 && <h3>The sequence at the start</h3>}
          {list("initialization", showBlock)}
        </>
      ),
    },
    !!run &&
      run.modeCount + run.contacts.length > 0 && {
        id: "modes",
        title: "Modes",
        lead: "",
        body: <ModeList run={run} />,
      },
    !!run?.jumpCount && {
      id: "jumps",
      title: "Jumps",
      lead: `The run has ${counted(run.jumpCount, "jump")}. Where stored quantities do not meet a constraint, an impulse takes them there in no time. Over that instant, only impulses and changes count in an equation.`,
      body: <Jumps run={run} />,
    },
    { id: "run", title: "Run", lead: "", body: <RunReport /> },
  ];
  return steps.filter((step) => step !== false);
}

function Steps({ written }: { written: Overview }): JSX.Element {
  const run = useRunModes();
  const overview = run?.chosen?.overview ?? written;
  const steps = stepsOf(overview, run);
  const shown = steps.find(({ id }) => id === view.explained.value) ?? steps[0];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <article class="scroll explanation" aria-label="How it was solved" tabIndex={0}>
      {run && run.modeCount > 0 && <ModeChoice run={run} />}
      <Counts overview={overview} />
      <nav class="steps" aria-label="Steps">
        {steps.map(({ id, title }) => (
          <button
            key={id}
            type="button"
            aria-current={id === shown.id ? "step" : undefined}
            onClick={(event) => {
              view.explained.value = id;
              event.currentTarget.closest(".scroll")?.scrollTo(0, 0);
            }}
          >
            {title}
          </button>
        ))}
      </nav>
      <section key={shown.id} aria-label={shown.title}>
        {shown.lead && <p>{shown.lead}</p>}
        {shown.searchable && (
          <SearchField
            label={shown.id === "flat" ? "Find a variable, or “connect”" : "Find a variable"}
            query={query}
          />
        )}
        {shown.body}
      </section>
    </article>
  );
}

export function ExplanationView(): JSX.Element {
  const compiled = compiles.value ? model.value : undefined;
  const { value, error } = useAnswer(async () => compiled && explain(compiled), [compiled]);
  if (!compiled) return <p class="empty">This appears once the model compiles.</p>;
  if (error !== undefined) return <p class="empty">{error || "Explaining the model took too long."}</p>;
  return value ? <Steps written={value} /> : <p class="empty">Working through the equations…</p>;
}
