import type { JSX } from "preact";
import { isModel, isZip } from "../../../wasm-bindings/workspace/kinds.ts";
import { readCapped } from "../../../wasm-bindings/workspace/workspace.ts";
import { Button } from "../ui/Button.tsx";
import { closeDialog, Dialog } from "../ui/Dialog.tsx";
import { notify } from "../ui/Notices.tsx";
import { type Chosen, openFiles } from "./files.ts";

const MAX_BYTES = 64 * 2 ** 20;

async function fetchSource(url: URL): Promise<Chosen> {
  const response = await fetch(url, { credentials: "omit" }).catch(() => {
    throw new Error(`${url.host} could not be reached, or does not let other sites read its files (CORS).`);
  });
  if (!response.ok || !response.body) throw new Error(`${url.host} answered ${response.status} for ${url.pathname}.`);
  const file = await readCapped(response.body, MAX_BYTES, "That file");
  const name = decodeURIComponent(url.pathname).split("/").at(-1) || "Model";
  return [[isModel(name) || isZip(name) ? name : `${name}.mo`, file]];
}

/** Asks before `?src=` makes the page contact another host. */
export function RemoteSource({ address }: { address: string }): JSX.Element {
  const accept = (): void => {
    closeDialog();
    const { protocol, href } = Object.assign(document.createElement("a"), { href: address });
    if (/^https?:$/.test(protocol)) void openFiles(fetchSource(new URL(href)), { apart: true });
    else notify(`${address} is not a web address.`, { alert: true });
  };
  return (
    <Dialog title="Open a model from the web?">
      <p>This link asks Orrery to fetch a file from:</p>
      <code>{address}</code>
      <div class="row">
        <Button label="Fetch and open" look="primary" onClick={accept} />
        <Button label="Cancel" look="outlined" onClick={closeDialog} />
      </div>
    </Dialog>
  );
}
