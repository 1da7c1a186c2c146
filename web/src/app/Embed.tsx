import { ExternalLink } from "lucide-preact";
import type { JSX } from "preact";
import { ChosenParameters } from "../parameters/Parameters.tsx";
import { Problems } from "../simulation/Problems.tsx";
import { RunButton } from "../simulation/RunControls.tsx";
import { Status } from "../simulation/Status.tsx";
import { Notices } from "../ui/Notices.tsx";
import { name } from "../workspace/state.ts";
import { Results } from "./Results.tsx";

/** The page inside another: `?embed=scene,plots&slider=a&slider=b`. It has no editor, and stores nothing. */
export function Embed({ query }: { query: URLSearchParams }): JSX.Element {
  const views = (query.get("embed") || "scene,plots").split(",");
  const sliders = query.getAll("slider");
  const tools = (
    <>
      <RunButton />
      <a
        class="button icon"
        href={location.pathname + location.hash}
        target="_blank"
        rel="noreferrer"
        aria-label="Open in Orrery"
        title="Open in Orrery"
      >
        <ExternalLink aria-hidden="true" />
      </a>
    </>
  );
  return (
    <main class="panes embed">
      <h1 class="unseen">{name}</h1>
      <div class="stage">
        <Problems />
        <Results scene={views.includes("scene")} plots={views.includes("plots")} tools={tools} />
        <Status />
      </div>
      {sliders.length > 0 && (
        <section class="panel controls" aria-label="Parameters">
          <div class="scroll">
            <ChosenParameters names={sliders} />
          </div>
        </section>
      )}
      <Notices />
    </main>
  );
}
