import { Play, Square } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../ui/Button.tsx";
import { counted } from "../units/numbers.ts";
import type { Inquiry } from "./inquiry.ts";
import "./progress.css";

function verdictOf({ standing, stale }: Inquiry): string {
  const { phase, confirmed } = standing.value;
  if (phase === "running") return stale.value ? "Updating…" : "Working…";
  if (phase === "confirming") return "Checking the accuracy…";
  if (phase === "failed") return "Failed";
  if (phase === "stopped")
    return stale.value ? "Stopped; this answer is from before the last change" : "Stopped before it was confirmed";
  return confirmed ? "Confirmed" : "Unconfirmed";
}

/** How far a study is, how far its answer can be trusted, and the button that stops it. */
export function Progress({ inquiry }: { inquiry: Inquiry }): JSX.Element {
  const { phase, runs, failedRuns, fraction } = inquiry.standing.value;
  const { obstacle } = inquiry;
  const working = inquiry.lingering.value;
  return (
    <div class="row grow study-progress" data-standing={obstacle.value ? "waiting" : phase}>
      <span class="grow" role="status" aria-busy={phase === "running"}>
        {obstacle.value ?? [verdictOf(inquiry), ...(runs > 0 ? [counted(runs, "run")] : [])].join(" · ")}
        {!obstacle.value && failedRuns > 0 && <b class="caution"> · {failedRuns.toLocaleString("en")} failed</b>}
      </span>
      {working && <progress aria-label="Progress of the study" {...(fraction !== undefined && { value: fraction })} />}
      {(working || phase === "stopped") && (
        <Button
          label={working ? "Stop the study" : "Start the study again"}
          icon={working ? Square : Play}
          look="small outlined"
          onClick={() => (working ? inquiry.stop() : inquiry.again())}
        >
          {working ? "Stop" : "Again"}
        </Button>
      )}
    </div>
  );
}

/** What the engine has to say against the answer, or in place of one. */
export function Complaints({ inquiry }: { inquiry: Inquiry }): JSX.Element {
  const complaints = inquiry.standing.value.diagnostics.filter(({ severity }) => severity !== "note");
  return (
    <>
      {complaints.map(({ severity, message }, index) => (
        <p
          key={index}
          class={severity === "error" ? "fault" : "caution"}
          role={severity === "error" ? "alert" : "note"}
        >
          {message}
        </p>
      ))}
    </>
  );
}
