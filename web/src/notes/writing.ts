// Which lesson is shown, and the changes that the page makes to it.
import { batch, computed, signal } from "@preact/signals";
import { isLesson } from "../../../wasm-bindings/workspace/kinds.ts";
import { mentionsOf } from "../../../wasm-bindings/workspace/mentions.ts";
import { openingLesson } from "../../../wasm-bindings/workspace/reading.ts";
import { charts } from "../plots/charts.ts";
import { chosenClass, model, overridesOf, result } from "../simulation/state.ts";
import { phonePage } from "../ui/preferences.ts";
import { showPane } from "../workspace/panes.ts";
import { addFile, files, opened, overrides, settings, view } from "../workspace/state.ts";

export const lessons = computed(() => files.value.filter(({ path }) => isLesson(path)));

/** Undefined while the model's own documentation is chosen, which an empty name stands for. */
export const shownLesson = computed(() => {
  const chosen = view.lesson.value;
  return chosen === "" ? undefined : (lessons.value.find(({ path }) => path === chosen) ?? openingLesson(files.value));
});

/** The lesson's text is open beside its preview. */
export const writing = signal(false);
opened.subscribe(() => {
  writing.value = false;
});

const BLANK = `# A new lesson

Write in Markdown, with TeX such as $\\dot x = -kx$. **Insert this view** adds a live figure, or a task.

`;

export function addLesson(): void {
  batch(() => {
    const shown = view.file.value;
    view.lesson.value = addFile("lesson.md", BLANK);
    view.file.value = shown;
    view.source.value = "lesson";
    phonePage.value = "model";
    showPane("source", true);
    writing.value = true;
  });
}

/** The `::model` line for the model as it is set now. */
export function modelLine(): string {
  const changed = Object.entries(model.value ? overridesOf(model.value) : overrides.value);
  const values = changed.map(([name, value]) => `${name} = ${value}`).join(", ");
  const { stopTime } = settings.value;
  return `::model ${chosenClass.value ?? ""}${stopTime === undefined ? "" : ` to ${stopTime}`}${values && ` with ${values}`}`;
}

/** What the page shows of the model, each as a label and its directive. */
export function presentViews(): [label: string, directive: string][] {
  const variables = model.value?.variables ?? [];
  const plotted = charts.value.flatMap(({ title, x, curves }): [string, string][] => {
    const own = curves.filter(({ file }) => file === undefined);
    const list = own.map(({ name, label }) => (label ? `${name} as "${label.replaceAll('"', "'")}"` : name)).join(", ");
    const names = own.map(({ name }) => name).join(", ");
    return list ? [[`Chart: ${title ?? names}`, `::chart ${list}${x ? ` against ${x}` : ""}`]] : [];
  });
  const sliders = variables
    .filter(
      ({ name, settable, type, dimensions }) =>
        settable && type === "Real" && dimensions.length === 0 && !name.includes("."),
    )
    .slice(0, 8);
  const home = files.value.find(
    (file) => !isLesson(file.path) && mentionsOf(file).declared.includes(chosenClass.value?.split(".").at(-1) ?? ""),
  );
  const derivable = variables.some(({ name }) => /^(bonds\.e1|energy\.total)$/.test(name));
  const offered: [label: string, directive: string, available: unknown][] = [
    ["3D view", view.trails.value ? "::scene trails" : "::scene", result.value?.poses],
    ["Diagram", "::diagram", variables.some(({ name }) => /^(?!energy\.).*\./.test(name))],
    ["Derivation", "::derivation", derivable],
    [`Listing of ${home?.path}`, `::listing ${home?.path}`, home],
    ...sliders.map(({ name }): [string, string, boolean] => [`Slider for ${name}`, `::slider ${name}`, true]),
  ];
  return [
    ...plotted,
    ...offered.filter(([, , available]) => available).map(([label, directive]): [string, string] => [label, directive]),
  ];
}

export function blankTask(number: number): string {
  const stop = settings.value.stopTime ?? model.value?.settings.stopTime ?? 1;
  return [`\`\`\`task Task ${number}`, "points: 1", `model: ${chosenClass.value ?? ""}`, `stop: ${stop}`, "```"].join(
    "\n",
  );
}
