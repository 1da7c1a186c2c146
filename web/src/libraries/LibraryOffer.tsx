import { FileArchive } from "lucide-preact";
import type { JSX } from "preact";
import { addressOf, CATALOGUE, fittingVersion } from "../../../wasm-bindings/workspace/catalogue.ts";
import { lacksBuiltIn, packageOf } from "../../../wasm-bindings/workspace/kinds.ts";
import { pickFiles } from "../opening/files.ts";
import { diagnostics } from "../simulation/state.ts";
import { resolution, standardLibraries } from "../storage/libraries.ts";
import { Button } from "../ui/Button.tsx";
import "./offer.css";

function Offer({ library }: { library: string }): JSX.Element | null {
  const name = packageOf(library);
  const listing = CATALOGUE.get(name);
  if (!listing) return null;
  const version = fittingVersion(listing.versions, library.slice(name.length + 1)) ?? listing.versions[0];
  const address = addressOf(listing, version);
  return (
    <div class="row wrap library-offer" data-takes="library">
      <p class="grow">
        Download {name} {version} from{" "}
        <a href={address} target="_blank" rel="noreferrer">
          {address}
        </a>
        , and drop the zip here.
      </p>
      <Button
        label="Choose the zip…"
        icon={FileArchive}
        look="small outlined"
        onClick={() => pickFiles(".zip", { asLibrary: true })}
      />
    </div>
  );
}

/** Where to get the libraries that the model needs and this site does not carry, and a place to drop them. */
export function LibraryOffer(): JSX.Element | null {
  const { missing } = resolution.value;
  if (missing.length > 0 && diagnostics.value.some(({ code }) => code === "missing-library")) {
    return (
      <>
        {missing.map((library) => (
          <Offer key={library} library={library} />
        ))}
      </>
    );
  }
  const lacking = diagnostics.value.filter(lacksBuiltIn);
  if (standardLibraries.value.length > 0 || lacking.length === 0) return null;
  // A name that is close to a known one is more likely a slip.
  return (
    <details class="library-hint" open={lacking.some(({ fixes }) => fixes.length === 0)}>
      <summary>The full standard library may have this name</summary>
      <Offer library="Modelica" />
    </details>
  );
}
