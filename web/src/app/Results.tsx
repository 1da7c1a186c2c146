import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { tolerances } from "../parameters/tolerances.ts";
import { Plots } from "../plots/Plots.tsx";
import { Recorded } from "../simulation/Recorded.tsx";
import { isLive, outdated, result } from "../simulation/state.ts";
import { TimeBar } from "../simulation/TimeBar.tsx";
import { lazy } from "../ui/lazy.tsx";
import { sceneShare } from "../ui/preferences.ts";
import { Splitter } from "../ui/Splitter.tsx";
import { LiveBar } from "./live.tsx";

const SceneView = lazy(async () => (await import("../scene/SceneView.tsx")).SceneView);
const BandBar = lazy(async () => (await import("../studies/BandBar.tsx")).BandBar);

export const hasScene = computed(() => result.value?.poses !== undefined);

interface Props {
  scene: boolean;
  plots: boolean;
  /** More controls for the time bar. */
  tools?: JSX.Element;
}

export function Results({ scene: wanted, plots, tools }: Props): JSX.Element {
  const scene = wanted && hasScene.value;
  const both = scene && plots;
  return (
    <div class={both ? "results with-scene" : "results"} data-outdated={outdated.value}>
      {outdated.value && <p class="outdated-note">From before the last change</p>}
      {scene && (
        <section
          class="panel scene"
          aria-label="3D view"
          style={both ? { flex: `0 1 ${sceneShare.value * 100}%` } : undefined}
        >
          <SceneView />
        </section>
      )}
      {both && <Splitter label="Height of the 3D view" share={sceneShare} side="top" />}
      {(plots || !scene) && <Plots />}
      {tolerances.value.length > 0 && <BandBar />}
      <Recorded />
      {isLive.value ? <LiveBar>{tools}</LiveBar> : <TimeBar>{tools}</TimeBar>}
    </div>
  );
}
