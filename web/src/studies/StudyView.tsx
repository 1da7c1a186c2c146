import {
  ChartBarDecreasing,
  ChartNoAxesColumn,
  ChartScatter,
  ChevronLeft,
  Diff,
  Grid3x3,
  type LucideIcon,
  Target,
} from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { findExample } from "../../../wasm-bindings/workspace/examples.ts";
import { Documentation } from "../lesson/Documentation.tsx";
import { model } from "../simulation/state.ts";
import { Button } from "../ui/Button.tsx";
import { Disclosure } from "../ui/Disclosure.tsx";
import { narrow } from "../ui/preferences.ts";
import { browseClass } from "../workspace/navigation.ts";
import { example, view } from "../workspace/state.ts";
import { STUDY_KINDS, type StudyKind } from "../workspace/studies.ts";
import { FitStudy } from "./FitStudy.tsx";
import { MapStudy } from "./MapStudy.tsx";
import { OptimizeStudy } from "./OptimizeStudy.tsx";
import { SensitivityStudy } from "./SensitivityStudy.tsx";
import { SpectrumStudy } from "./SpectrumStudy.tsx";
import { ToleranceStudy } from "./ToleranceStudy.tsx";
import "./studies.css";

const KINDS: Record<StudyKind, [title: string, question: string, icon: LucideIcon, form: () => JSX.Element]> = {
  sensitivity: ["Sensitivity", "Which parameters matter to a curve?", ChartBarDecreasing, SensitivityStudy],
  fit: ["Fit to data", "Which values match my measurements?", ChartScatter, FitStudy],
  optimize: ["Optimise", "Which values work best? This tunes a controller too.", Target, OptimizeStudy],
  tolerances: ["Tolerances", "What if no part has quite its value?", Diff, ToleranceStudy],
  map: ["Map", "How does a measure depend on two parameters?", Grid3x3, MapStudy],
  spectrum: ["Spectrum", "Which frequencies are in a curve?", ChartNoAxesColumn, SpectrumStudy],
};

function choose(kind: StudyKind | undefined): void {
  view.study.value = kind;
}

function Menu(): JSX.Element {
  return (
    <ul class="study-menu">
      {STUDY_KINDS.map((kind) => {
        const [title, question, Icon] = KINDS[kind];
        return (
          <li key={kind}>
            <button type="button" class="row" aria-label={title} onClick={() => choose(kind)}>
              <Icon aria-hidden="true" />
              <span>
                <b>{title}</b>
                <span class="muted">{question}</span>
              </span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}

function Chosen({ kind }: { kind: StudyKind }): JSX.Element {
  const [title, question, , Form] = KINDS[kind];
  const info = findExample(example.value)?.view?.source === "study" && model.value?.documentation.info;
  return (
    <>
      <header class="row">
        <Button label="All studies" icon={ChevronLeft} look="icon small" onClick={() => choose(undefined)} />
        <h2>{title}</h2>
        <span class="muted clipped">{question}</span>
      </header>
      {info && (
        <Disclosure key={example.value} title="About this example" open={!narrow.value}>
          <Documentation info={info} onClass={browseClass} />
        </Disclosure>
      )}
      <Form />
    </>
  );
}

export function StudyView(): JSX.Element {
  const kind = view.study.value;
  const element = useRef<HTMLElement>(null);
  const last = useRef(kind);
  // The button that was pressed is gone, and the keyboard must not lose its place.
  useLayoutEffect(() => {
    if (last.current !== kind && document.activeElement === document.body)
      element.current?.querySelector("button")?.focus();
    last.current = kind;
  }, [kind]);
  if (!model.value) return <p class="empty">The model has to compile before it can be studied.</p>;
  return (
    <section ref={element} class="study scroll stack" aria-label="Study">
      {kind ? <Chosen key={kind} kind={kind} /> : <Menu />}
    </section>
  );
}
