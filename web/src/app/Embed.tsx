import { ExternalLink } from "lucide-preact";
import { type JSX, render } from "preact";
import { OPENING } from "../../../wasm-bindings/workspace/examples.ts";
import { encodeLink } from "../../../wasm-bindings/workspace/link.ts";
import { linkedWorkspace } from "../opening/open.ts";
import { ChosenParameters } from "../parameters/Parameters.tsx";
import { Copyable } from "../sharing/Copyable.tsx";
import { workspaceForLink } from "../sharing/shared.ts";
import { Problems } from "../simulation/Problems.tsx";
import { LiveButton, RunButton } from "../simulation/RunControls.tsx";
import { Status } from "../simulation/Status.tsx";
import { isLive } from "../simulation/state.ts";
import { findLibraries } from "../storage/libraries.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog, dialog, showDialog } from "../ui/Dialog.tsx";
import { sandboxed } from "../ui/framing.ts";
import { Notices } from "../ui/Notices.tsx";
import { exampleWorkspace } from "../workspace/examples.ts";
import { loadWorkspace, name, overrides, presets } from "../workspace/state.ts";
import { hasControls, LiveControls } from "./live.tsx";
import { Results } from "./Results.tsx";
import "./embed.css";

/** Opens the model as it is now, moved sliders and all. A frame that may not open a working tab shows the link. */
async function openWhole(): Promise<void> {
  // Browsers allow a new tab only during the click itself.
  const tab = sandboxed ? null : open();
  const link = `${location.href.replace(/[?#].*/, "")}#${await encodeLink(await workspaceForLink())}`;
  if (tab) {
    tab.opener = null;
    tab.location.replace(link);
    return;
  }
  showDialog(
    <Dialog title="Open in Orrery">
      <p>This frame cannot open a tab. Copy the link, and paste it into the address bar.</p>
      <Copyable label="Link" text={link} />
    </Dialog>,
  );
}

/** The page inside another: `?embed=scene,plots&slider=a&slider=b`. It has no editor, and stores nothing. */
function Embed({ query }: { query: URLSearchParams }): JSX.Element {
  const views = (query.get("embed") || "scene,plots").split(",");
  const sliders = query.getAll("slider");
  const tools = (
    <>
      {!isLive.value && <RunButton />}
      <LiveButton look="icon" />
      <Button label="Open in Orrery" icon={ExternalLink} look="icon" onClick={openWhole} />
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
      {(sliders.length > 0 || hasControls.value) && (
        <section class="panel controls" aria-label="Parameters">
          <div class="scroll">
            <LiveControls />
            <ChosenParameters names={sliders} />
          </div>
        </section>
      )}
      {dialog}
      <Notices />
    </main>
  );
}

export async function startEmbed(root: HTMLElement): Promise<void> {
  render(<Embed query={new URLSearchParams(location.search)} />, root);
  try {
    await findLibraries();
    loadWorkspace((await linkedWorkspace()) ?? (await exampleWorkspace(OPENING)));
    presets.value = overrides.value;
  } catch (error) {
    render(
      <p class="empty" role="alert">
        {(error as Error).message}
      </p>,
      root,
    );
  }
}
