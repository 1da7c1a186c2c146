import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentProps, JSX } from "preact";

type Props = Omit<ComponentProps<"button">, "class" | "icon"> & {
  label: string;
  icon?: LucideIcon;
  /** Any of the classes `icon` (the label becomes a tooltip), `small`, `primary`, `outlined` and `item`. */
  look?: string;
};

export function Button({ label, icon: Icon, look = "", children, ...rest }: Props): JSX.Element {
  const iconOnly = look.split(" ").includes("icon");
  return (
    <button type="button" class={`button ${look}`} aria-label={label} title={iconOnly ? label : undefined} {...rest}>
      {Icon && <Icon aria-hidden="true" />}
      {!iconOnly && <span>{children ?? label}</span>}
    </button>
  );
}

export function Toggle({ on, ...button }: Props & { on: Signal<boolean> }): JSX.Element {
  const flip = (): void => {
    on.value = !on.value;
  };
  return <Button {...button} aria-pressed={on.value} onClick={flip} />;
}
