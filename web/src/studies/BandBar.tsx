import { ChartColumn } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../ui/Button.tsx";
import { embedded } from "../ui/framing.ts";
import { narrow } from "../ui/preferences.ts";
import { showStudy } from "../workspace/navigation.ts";
import { isShown } from "../workspace/panes.ts";
import { view } from "../workspace/state.ts";
import { Complaints, Progress } from "./Progress.tsx";
import { sampler } from "./sampling.ts";

/** Says under the charts what their bands are. */
export function BandBar(): JSX.Element {
  const isOpen =
    view.source.value === "study" &&
    view.study.value === "tolerances" &&
    isShown("source") &&
    !narrow.value &&
    !embedded;
  return (
    <section class="band-bar" aria-label="Bands">
      <div class="row wrap">
        <span class="grow">Bands: all runs, and the middle 95 %</span>
        {!isOpen && !embedded && (
          <Button label="Histogram" icon={ChartColumn} look="small" onClick={() => showStudy("tolerances")} />
        )}
      </div>
      {!isOpen && <Progress inquiry={sampler} />}
      {!isOpen && <Complaints inquiry={sampler} />}
    </section>
  );
}
