import { computed } from "@preact/signals";
import { Maximize2, Minimize2 } from "lucide-preact";
import type { JSX } from "preact";
import { CodeView } from "../editor/CodeView.tsx";
import { LibraryOffer } from "../libraries/LibraryOffer.tsx";
import { Parameters } from "../parameters/Parameters.tsx";
import { Problems } from "../simulation/Problems.tsx";
import { Status } from "../simulation/Status.tsx";
import { isLive, model } from "../simulation/state.ts";
import { Toggle } from "../ui/Button.tsx";
import { dialog } from "../ui/Dialog.tsx";
import { lazy } from "../ui/lazy.tsx";
import { Notices } from "../ui/Notices.tsx";
import { controlsShare, narrow, phonePage, sourceShare, sourceWidened } from "../ui/preferences.ts";
import { Splitter } from "../ui/Splitter.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { Variables } from "../variables/Variables.tsx";
import { isShown } from "../workspace/panes.ts";
import { view } from "../workspace/state.ts";
import { Header } from "./Header.tsx";
import { hasControls, LiveControls } from "./live.tsx";
import { LessonTab, readsProse } from "./notes.tsx";
import { PlotTools } from "./PlotTools.tsx";
import { Results } from "./Results.tsx";

const DiagramView = lazy(async () => (await import("../diagram/DiagramView.tsx")).DiagramView);
const LinearView = lazy(async () => (await import("../linear/LinearView.tsx")).LinearView);
const StudyView = lazy(async () => (await import("../studies/StudyView.tsx")).StudyView);
const Browser = lazy(async () => (await import("../libraries/Browser.tsx")).Browser);
const DerivationView = lazy(async () => (await import("../derivation/DerivationView.tsx")).DerivationView);
const ExplanationView = lazy(async () => (await import("../explanation/ExplanationView.tsx")).ExplanationView);

const SOURCE_TABS = [
  ["code", "Code"],
  ["diagram", "Diagram"],
  ["derivation", "Derivation"],
  ["equations", "Equations"],
  ["linear", "Linear"],
  ["study", "Study"],
  ["lesson", "Lesson"],
  ["library", "Library"],
] as const;
const CONTROL_TABS = [
  ["parameters", "Parameters"],
  ["variables", "Variables"],
] as const;
const PHONE_TABS = [
  ["model", "Model"],
  ["results", "Results"],
] as const;

/** A bond graph or a Lagrangian leaves these variables in the model. */
const derivable = computed(() =>
  model.value?.variables.some(({ name }) => /(^|\.)(bonds\.e1|energy\.total)$/.test(name)),
);
/** Problems come and go while a diagram is built, and must not resize it under the pointer. */
const drawing = computed(() => view.source.value === "diagram" && !narrow.value && !sourceWidened.value);
/** A phone shows one page at a time, so a living diagram needs the controls on its own page. */
const worksDiagram = computed(() => view.source.value === "diagram" && isLive.value && hasControls.value);
const sourceStyle = computed(() => `--share: ${sourceShare.value * 100}%`);
const controlsStyle = computed(() => `--share: ${controlsShare.value * 100}%`);

function SourcePane(): JSX.Element {
  const tab = view.source.value;
  return (
    <section class="panel source" aria-label="Model" style={sourceStyle}>
      <div class="bar">
        <Tabs
          label="Views of the model"
          tabs={SOURCE_TABS.filter(([id]) => id !== "derivation" || id === tab || derivable.value)}
          selected={view.source}
        />
        <span class="grow" />
        {!narrow.value && (
          <Toggle
            label="Take the whole width"
            icon={sourceWidened.value ? Minimize2 : Maximize2}
            look="icon small"
            on={sourceWidened}
          />
        )}
      </div>
      <div class="tab-panel" role="tabpanel" aria-label={SOURCE_TABS.find(([id]) => id === tab)?.[1]}>
        {tab === "code" && <CodeView />}
        {tab === "diagram" && <DiagramView />}
        {tab === "derivation" && <DerivationView />}
        {tab === "equations" && <ExplanationView />}
        {tab === "linear" && <LinearView />}
        {tab === "study" && <StudyView />}
        {tab === "lesson" && <LessonTab />}
        {tab === "library" && <Browser />}
      </div>
      {!drawing.value && !readsProse.value && <Problems advice={<LibraryOffer />} />}
      {!readsProse.value && <Status />}
    </section>
  );
}

function ControlsPane(): JSX.Element {
  const tab = view.controls.value;
  return (
    <section class="panel controls" aria-label="Parameters and variables" style={controlsStyle}>
      <div class="bar">
        <Tabs label="Controls" tabs={CONTROL_TABS} selected={view.controls} />
      </div>
      <div class="tab-panel" role="tabpanel" aria-label={CONTROL_TABS.find(([id]) => id === tab)?.[1]}>
        {tab === "parameters" ? <Parameters above={<LiveControls />} /> : <Variables />}
      </div>
    </section>
  );
}

function OpenDialog(): JSX.Element | undefined {
  return dialog.value;
}

export function App(): JSX.Element {
  const phone = narrow.value;
  const source = phone ? phonePage.value === "model" : isShown("source");
  const results = !(source && (phone || sourceWidened.value));
  // A study follows the sliders, so a phone keeps them in sight.
  const controls = phone ? results || view.source.value === "study" : results && isShown("controls");
  return (
    <>
      <Header />
      <main class="panes">
        {source && <SourcePane />}
        {source && results && <Splitter label="Width of the model pane" share={sourceShare} side="left" />}
        {results && (
          <div class="stage">
            {(!source || drawing.value) && <Problems advice={<LibraryOffer />} />}
            <Results scene={isShown("scene")} plots={isShown("plots")} tools={<PlotTools />} />
            {!source && <Status />}
          </div>
        )}
        {controls && !phone && <Splitter label="Width of the parameters pane" share={controlsShare} side="right" />}
        {controls && <ControlsPane />}
        {phone && source && worksDiagram.value && (
          <section class="panel controls" aria-label="Controls of the diagram">
            <div class="scroll">
              <LiveControls />
            </div>
          </section>
        )}
      </main>
      {phone && (
        <nav class="phone-tabs">
          <Tabs label="Pages" tabs={PHONE_TABS} selected={phonePage} />
        </nav>
      )}
      <OpenDialog />
      <Notices />
    </>
  );
}
