// The figures through which a reader changes a model.
import { PenLine } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { linesOf, listItems } from "../../../wasm-bindings/teaching/lesson.ts";
import { folderOf } from "../../../wasm-bindings/workspace/kinds.ts";
import { keepLineEndings } from "../editor/endings.ts";
import { fromExpression, sliderRange, toExpression } from "../parameters/values.ts";
import { Button } from "../ui/Button.tsx";
import { Slider } from "../ui/Slider.tsx";
import { formatQuantity, fromDisplay, toDisplay, unitOf } from "../units/display.ts";
import { reveal } from "../workspace/navigation.ts";
import { files, setText } from "../workspace/state.ts";
import { type FigureProps, useTrial } from "./setups.ts";
import { shownLesson } from "./writing.ts";

export function Sliders(props: FigureProps): JSX.Element {
  const names = listItems(props.words);
  const { parameters } = props.setup;
  // The ranges are those about the values as written, and must not follow the sliders.
  const written = useMemo(() => parameters.peek(), [parameters]);
  const { value: run, error } = useTrial(props, names, { parameters: written, initial: true });
  if (error) return <p class="fault">{error}</p>;
  const slider = (name: string, index: number): JSX.Element | undefined => {
    const variable = run?.variables.find((each) => each.name === name);
    const start = run?.columns[index]?.[0];
    if (start === undefined) return undefined;
    if (!variable?.settable || !["Real", "Integer"].includes(variable.type))
      return <p class="fault">{name} is not a number that can be set.</p>;
    const unit = unitOf(variable);
    const value = fromExpression(variable, parameters.value[name] ?? "?") ?? start;
    const slide = (shown: number): void => {
      parameters.value = { ...parameters.peek(), [name]: toExpression(variable, fromDisplay(shown, unit)) };
    };
    const text = formatQuantity(value, variable);
    return (
      <div class="row figure-slider">
        <span class="clipped">
          <b>{name}</b> <span class="muted">{variable.description}</span>
        </span>
        <Slider
          aria-label={name}
          aria-valuetext={text}
          {...sliderRange(variable, start, unit)}
          value={toDisplay(value, unit)}
          onSlide={slide}
        />
        <span>{text}</span>
      </div>
    );
  };
  return <>{names.map(slider)}</>;
}

/** What is typed here changes the workspace's file. */
export function Listing({ words }: FigureProps): JSX.Element {
  const path = folderOf(shownLesson.value?.path ?? "") + words;
  const file = files.value.find((each) => each.path === path) ?? files.value.find((each) => each.path === words);
  if (!file || file.base64 !== undefined) return <p class="fault">There is no UTF-8 text called "{words}".</p>;
  const retype = (typed: string): void => {
    const ended = file.text.includes("\r\n") ? typed.replaceAll("\n", "\r\n") : typed;
    setText(file.path, keepLineEndings(file.text, ended));
  };
  return (
    <>
      <figcaption class="row">
        <span class="grow muted">{file.path}</span>
        <Button
          label={`Open ${file.path} in the editor`}
          icon={PenLine}
          look="icon small"
          onClick={() => reveal({ file: file.path, line: 1, column: 1 })}
        />
      </figcaption>
      <textarea
        aria-label={file.path}
        rows={linesOf(file.text.trimEnd()).length + 1}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={file.text}
        onInput={(event) => retype(event.currentTarget.value)}
      />
      <pre class="printed">{file.text}</pre>
    </>
  );
}
