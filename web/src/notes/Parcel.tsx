import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { encodeLink } from "../../../wasm-bindings/workspace/link.ts";
import type { Workspace } from "../../../wasm-bindings/workspace/workspace.ts";
import { useAnswer } from "../assistant/useAnswer.ts";
import { Copyable } from "../sharing/Copyable.tsx";
import { MAX_LINK_LENGTH } from "../sharing/shared.ts";
import { downloadZip } from "../sharing/zipping.ts";
import { Button } from "../ui/Button.tsx";

export const linkTo = async (workspace: Workspace): Promise<string> =>
  `${location.origin}${location.pathname}#${await encodeLink(workspace)}`;

/** A workspace as a link and as a zip. */
export function Parcel({ workspace }: { workspace: Workspace }): JSX.Element {
  const { value } = useAnswer(async () => ({ workspace, link: await linkTo(workspace) }), [workspace]);
  const link = value?.workspace === workspace ? value.link : "";
  return (
    <>
      {link.length > MAX_LINK_LENGTH ? (
        <p>This is too much for a link, so pass on the zip.</p>
      ) : (
        <Copyable label="Link" text={link} />
      )}
      <div>
        <Button label="Download as a zip" icon={Download} look="outlined" onClick={() => downloadZip(workspace)} />
      </div>
    </>
  );
}
