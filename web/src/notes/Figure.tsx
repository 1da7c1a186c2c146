import type { FunctionComponent, JSX } from "preact";
import { useRef } from "preact/hooks";
import { lazy } from "../ui/lazy.tsx";
import { Chart } from "./Chart.tsx";
import { Listing, Sliders } from "./Controls.tsx";
import { type FigureProps, type Setup, useInView } from "./setups.ts";

const FIGURES = new Map<string, FunctionComponent<FigureProps>>([
  ["chart", Chart],
  ["slider", Sliders],
  ["listing", Listing],
  ["scene", lazy(async () => (await import("./SceneFigure.tsx")).SceneFigure)],
  ["diagram", lazy(async () => (await import("./Drawings.tsx")).DiagramFigure)],
  ["derivation", lazy(async () => (await import("./Drawings.tsx")).DerivationFigure)],
]);

export function Figure({ name, words, setup }: { name: string; words: string; setup: Setup }): JSX.Element {
  const element = useRef<HTMLElement>(null);
  const inView = useInView(element);
  const reached = useRef(name === "listing");
  reached.current ||= inView;
  const Content = FIGURES.get(name);
  const fault = Content
    ? setup.fault
    : `There is no ::${name}. There are ::model, ::${[...FIGURES.keys()].join(", ::")}.`;
  return (
    <figure ref={element} class="figure" data-kind={Content && name}>
      {fault && <p class="fault">{fault}</p>}
      {!fault && Content && reached.current && <Content words={words} setup={setup} inView={inView} />}
    </figure>
  );
}
