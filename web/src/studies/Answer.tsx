import { Check, ChevronsDown } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "../ui/Button.tsx";
import { narrow } from "../ui/preferences.ts";
import type { Inquiry } from "./inquiry.ts";
import { Complaints, Progress } from "./Progress.tsx";
import { type Found, isKept, keep } from "./searching.ts";

/** It keeps the focus once it is pressed, so it is never `disabled`. */
function Keep({ found, stale }: { found: Found; stale: boolean }): JSX.Element {
  const kept = isKept(found);
  return (
    <Button
      label={kept ? "Kept" : "Keep these values"}
      title={kept ? "Undo takes them back" : "Move the sliders there"}
      icon={Check}
      look={kept ? "small" : "small primary"}
      aria-disabled={kept || stale}
      onClick={() => kept || stale || keep(found)}
    />
  );
}

interface Props {
  inquiry: Inquiry;
  /** Values that the sliders can take. */
  found?: Found;
  children: ComponentChildren;
}

export function Answer({ inquiry, found, children }: Props): JSX.Element {
  const findings = useRef<HTMLDivElement>(null);
  return (
    <>
      <div class="row answer-bar">
        {narrow.value && (
          <Button
            label="Go to the answer"
            icon={ChevronsDown}
            look="icon small"
            onClick={() => findings.current?.scrollIntoView()}
          />
        )}
        <Progress inquiry={inquiry} />
        {found && <Keep found={found} stale={inquiry.stale.value} />}
      </div>
      <Complaints inquiry={inquiry} />
      <div ref={findings} class="stack findings" data-stale={inquiry.outdated.value}>
        {children}
      </div>
    </>
  );
}

export function Remarks({ remarks }: { remarks: string[] }): JSX.Element {
  return (
    <>
      {remarks.map((remark) => (
        <p key={remark} class="remark" role="note">
          {remark}
        </p>
      ))}
    </>
  );
}
