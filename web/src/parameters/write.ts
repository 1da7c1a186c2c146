import { batch } from "@preact/signals";
import { ask } from "../assistant/ask.ts";
import { applyEdits } from "../assistant/edits.ts";
import { model, overridesOf } from "../simulation/state.ts";
import { notifyError } from "../ui/Notices.tsx";
import { files, overrides } from "../workspace/state.ts";

/** Moves the changed values from the sliders into the model's text. */
export async function writeParameters(): Promise<void> {
  const [texts, values] = [files.value, overrides.value];
  if (!model.value) return;
  try {
    const edits = await ask("setParameters", model.value.name, overridesOf(model.value));
    if (files.value !== texts || overrides.value !== values) return writeParameters();
    batch(() => {
      files.value = applyEdits(texts, edits);
      overrides.value = {};
    });
  } catch (error) {
    notifyError(error);
  }
}
