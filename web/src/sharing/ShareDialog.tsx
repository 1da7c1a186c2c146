import { useSignal } from "@preact/signals";
import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { encode } from "uqr";
import { encodeLink } from "../../../wasm-bindings/workspace/link.ts";
import { splitName } from "../engine/names.ts";
import { isLive, result, written } from "../simulation/state.ts";
import { resolution } from "../storage/libraries.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { overrides } from "../workspace/state.ts";
import { Copyable } from "./Copyable.tsx";
import { downloadWorkspace, MAX_LINK_LENGTH, workspaceForLink } from "./shared.ts";
import "./sharing.css";

/** Files that hold more are not worth compressing to find that out. */
const MAX_LINK_TEXT = 4e6;
/** The capacity of the largest QR code. */
const MAX_QR_LENGTH = 2900;

function QrCode({ text }: { text: string }): JSX.Element {
  if (text.length > MAX_QR_LENGTH) return <p class="empty">This link is too long for a QR code.</p>;
  const { data, size } = encode(text, { border: 4 });
  const modules = data.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
      <path d={modules.join("")} />
    </svg>
  );
}

function Choices({
  legend,
  options,
  chosen,
}: {
  legend: string;
  options: string[][];
  chosen: { value: string[] };
}): JSX.Element {
  const toggle = (id: string): void => {
    chosen.value = options
      .map(([option]) => option)
      .filter((option) => chosen.value.includes(option) !== (option === id));
  };
  return (
    <fieldset class="row wrap choices">
      <legend class="muted">{legend}</legend>
      {options.map(([id, title]) => (
        <label key={id} class="row">
          <input type="checkbox" checked={chosen.value.includes(id)} onChange={() => toggle(id)} />
          {title}
        </label>
      ))}
    </fieldset>
  );
}

function EmbedCode({ fragment }: { fragment: string }): JSX.Element {
  const offered = [...(result.value?.poses ? [["scene", "3D view"]] : []), ["plots", "Charts"]];
  const parameters = [...written.value.keys()]
    .filter((name) => splitName(name).length === 1 || name in overrides.value)
    .slice(0, 30);
  const views = useSignal(offered.map(([id]) => id));
  const sliders = useSignal(parameters.slice(0, 4));
  const query = `embed=${views.value.join()}${sliders.value.map((name) => `&amp;slider=${encodeURIComponent(name)}`).join("")}`;
  const address = `${location.origin}${location.pathname}?${query}#${fragment}`;
  return (
    <>
      <Choices legend="Views" options={offered} chosen={views} />
      {parameters.length > 0 && (
        <Choices legend="Sliders" options={parameters.map((name) => [name, name])} chosen={sliders} />
      )}
      <Copyable
        label="Embed code"
        text={`<iframe src="${address}" title="Orrery simulation" width="100%" height="520" style="border:0"></iframe>`}
      />
    </>
  );
}

const TABS = [
  ["link", "Link"],
  ["qr", "QR code"],
  ["embed", "Embed"],
] as const;

export function ShareDialog(): JSX.Element {
  const fragment = useSignal<string | undefined>();
  const tab = useSignal<(typeof TABS)[number][0]>("link");
  const hopeless = useSignal(false);
  useEffect(() => {
    void workspaceForLink().then(async (shared) => {
      const size = (shared.files ?? []).reduce((sum, { text, base64 = "" }) => sum + text.length + base64.length, 0);
      hopeless.value = size > MAX_LINK_TEXT;
      if (!hopeless.value) fragment.value = await encodeLink(shared);
    });
  }, []);
  const link = `${location.origin}${location.pathname}#${fragment.value}`;
  const fits = !hopeless.value && link.length <= MAX_LINK_LENGTH;
  const own = resolution.value.used.filter(({ origin }) => origin === "user").map(({ name }) => name);
  return (
    <Dialog title="Share">
      {fits ? (
        <div class="share-tabs">
          <Tabs label="Ways to share" tabs={TABS} selected={tab} />
        </div>
      ) : (
        <p>This workspace is too large for a link. Share it as a file, which opens when dropped on this page.</p>
      )}
      {fits && fragment.value && tab.value === "link" && (
        <>
          <Copyable label="Link" text={link} />
          <p class="muted">
            The link itself holds your files, settings, sliders, charts, pinned runs and camera. Nothing is sent to a
            server.
          </p>
        </>
      )}
      {fits && fragment.value && tab.value === "qr" && <QrCode text={link} />}
      {fits && fragment.value && tab.value === "embed" && <EmbedCode fragment={fragment.value} />}
      {isLive.value && <p>It opens in Live, at the start. To share what you did, end Live first.</p>}
      {own.length > 0 && <p>Whoever opens it also needs: {own.join(", ")}.</p>}
      {tab.value === "link" && (
        <div>
          <Button
            label="Download as a file"
            icon={Download}
            look={fits ? "outlined" : "primary"}
            onClick={downloadWorkspace}
          />
        </div>
      )}
    </Dialog>
  );
}
