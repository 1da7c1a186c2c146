// Reads the keyboard, the pointer, the on-screen stick and gamepads.
import { carried, deflected, flipped, keyOf, type RangedControl, snapped } from "./controls.ts";

/** A gamepad's stick never quite comes to rest. */
const DEAD_ZONE = 0.12;
/** The pointer picks up a control from this near, as a share of its range. */
const PICK_UP = 0.02;
const TYPED_IN = ".editor, dialog, .popover, textarea, [contenteditable], input:not([type=range], [type=checkbox])";

export type Place = { x: number; y: number };

/** What was last seen of a control's devices. */
interface Seen {
  push: number;
  pressed: boolean;
  /** Where a slider that is being carried is, between its steps. */
  exact?: number;
}

function gamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame that is not allowed gamepads, or a page that is not secure.
    return [];
  }
}

function axisOf(pads: Gamepad[], axis: number | undefined): number {
  if (axis === undefined) return 0;
  const tilt = pads.map(({ axes }) => axes[axis] ?? 0).find((value) => Math.abs(value) > DEAD_ZONE) ?? 0;
  // The odd axes are the vertical ones, which count downwards.
  return ((axis % 2 ? -1 : 1) * (tilt - Math.sign(tilt) * DEAD_ZONE)) / (1 - DEAD_ZONE);
}

export class Devices {
  /** From −1 to 1, upwards and to the right. */
  stick: Place = { x: 0, y: 0 };
  /** By the key's place, since Shift may change its name while it is held. */
  readonly #held = new Map<string, string>();
  /** Pressed since the last frame, so that the shortest tap counts. */
  readonly #tapped = new Set<string>();
  /** The same two for the buttons on the screen, by their controls' names. */
  readonly #buttons = new Set<string>();
  readonly #clicked = new Set<string>();
  /** From 0 to 1 across the view, if it has moved since the last frame; null if it has left. */
  #pointer: Place | null | undefined;
  /** The value that the pointer last stood for, by control. */
  readonly #pointedAt = new Map<string, number>();
  readonly #seen = new Map<string, Seen>();
  /** The focus got where it is by Tab. */
  #tabbed = false;
  /** One has gone down or up since the last reading. */
  #hasNewKey = false;
  #wake = (): void => {};

  constructor(controls: () => RangedControl[], signal: AbortSignal) {
    const options = { capture: true, signal };
    const press = (event: KeyboardEvent): void => {
      const key = keyOf(event.key);
      this.#tabbed ||= key === "Tab";
      // A Mac does not report the release of a key while ⌘ is down.
      if (event.metaKey) this.#held.clear();
      if (!this.#isOurs(event) || !controls().some(({ keys }) => keys.map(keyOf).includes(key))) return;
      event.preventDefault();
      event.stopPropagation();
      this.#held.set(event.code, key);
      if (event.repeat) return;
      this.#tapped.add(key);
      this.#hurry();
    };
    const release = (event: KeyboardEvent): void => {
      if (!this.#held.delete(event.code)) return;
      // Firefox presses a button when the key comes up.
      event.preventDefault();
      this.#hurry();
    };
    let over = false;
    const point = ({ pointerType, buttons, target, clientX, clientY }: PointerEvent): void => {
      if (pointerType === "touch" || buttons !== 0) return;
      const view = document.querySelector(".results > .panel");
      if (view?.contains(target as Node)) {
        const { left, bottom, width, height } = view.getBoundingClientRect();
        this.#pointer = { x: (clientX - left) / width, y: (bottom - clientY) / height };
        over = true;
      } else if (over) [this.#pointer, over] = [null, false];
    };
    const forgetTab = (): void => {
      this.#tabbed = false;
    };
    addEventListener("keydown", press, options);
    addEventListener("keyup", release, options);
    addEventListener("blur", () => this.#held.clear(), { signal });
    addEventListener("pointermove", point, options);
    addEventListener("pointerdown", forgetTab, options);
  }

  /** Gives the time of the next frame, or sooner that of a key, so that its effect can be drawn in that frame. */
  nextTurn(): Promise<number> {
    return new Promise((resolve) => {
      this.#wake = () => resolve(performance.now());
      if (this.#hasNewKey) this.#wake();
      else requestAnimationFrame(resolve);
    });
  }

  /** A button on the screen is pressed or let go. */
  hold(name: string, pressed: boolean): void {
    if (pressed) this.#buttons.add(name);
    else this.#buttons.delete(name);
    if (pressed) this.#clicked.add(name);
  }

  /** For a run that starts again: whatever is still held acts anew. */
  forget(): void {
    this.#seen.clear();
  }

  ignorePointer(): void {
    this.#pointer = null;
  }

  /** The controls that have been moved in the last `seconds`, with their new values. */
  read(controls: RangedControl[], values: ReadonlyMap<string, number>, seconds: number): Map<string, number> {
    const pads = gamepads();
    const moved = new Map<string, number>();
    for (const control of controls) {
      const before = values.get(control.name) ?? control.start;
      const value = this.#pointed(control, before) ?? this.#pushed(control, before, pads, seconds);
      if (value !== before) moved.set(control.name, value);
    }
    this.#hasNewKey = false;
    this.#tapped.clear();
    this.#clicked.clear();
    this.#pointer = undefined;
    return moved;
  }

  #hurry(): void {
    this.#hasNewKey = true;
    this.#wake();
  }

  /** A key is not for the model while the user types, or works the page with the keyboard. */
  #isOurs({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey || altKey || key === "Tab" || !(target instanceof Element)) return false;
    if (target.closest(TYPED_IN)) return false;
    if (!this.#tabbed || target === document.body) return true;
    return key.startsWith("Arrow") ? target.matches(".button, [type=checkbox]") : key !== " " && key !== "Enter";
  }

  /** A control that stays is picked up only when the pointer reaches it, so it does not leap as the pointer comes in. */
  #pointed(control: RangedControl, value: number): number | undefined {
    const { name, pointer, momentary, start, min, max } = control;
    if (!pointer || this.#pointer === undefined) return undefined;
    if (this.#pointer === null) return this.#pointedAt.delete(name) && momentary ? start : undefined;
    const now = snapped(control, min + this.#pointer[pointer] * (max - min));
    const before = this.#pointedAt.get(name) ?? now;
    this.#pointedAt.set(name, now);
    const reaches = (now - value) * (before - value) <= 0 || Math.abs(now - value) < PICK_UP * (max - min);
    return momentary || reaches ? now : undefined;
  }

  #pushed(control: RangedControl, value: number, pads: Gamepad[], seconds: number): number {
    const { name, stick, gamepadButton } = control;
    const keys = control.keys.map(keyOf);
    const down = keys.map((key) => Number(this.#tapped.has(key) || [...this.#held.values()].includes(key)));
    const pressed = gamepadButton !== undefined && pads.some(({ buttons }) => buttons[gamepadButton]?.pressed);
    const axis = axisOf(pads, control.gamepadAxis ?? (stick && { x: 0, y: 1 }[stick]));
    const tilt = (keys.length > 1 ? down[1] - down[0] : 0) + (stick ? this.stick[stick] : 0) + axis;
    const onScreen = this.#buttons.has(name) || this.#clicked.has(name);
    const held = control.momentary && (pressed || onScreen || (keys.length === 1 && down[0] > 0));
    const push = held ? 1 : Math.max(-1, Math.min(1, tilt));

    const last = this.#seen.get(name) ?? { push: 0, pressed: false };
    const seen: Seen = { push, pressed };
    this.#seen.set(name, seen);
    if (control.momentary) return push === last.push ? value : deflected(control, push);
    if ((pressed && !last.pressed) || (keys.length === 1 && this.#tapped.has(keys[0]))) return flipped(control, value);
    if (push === 0) return value;
    seen.exact = carried(control, last.exact ?? value, push, seconds);
    return snapped(control, seen.exact);
  }
}
