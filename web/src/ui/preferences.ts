// Choices that belong to this browser rather than to a workspace.
import { computed, type Signal, signal } from "@preact/signals";

function remembered<T extends string | number | boolean>(key: string, initial: T): Signal<T> {
  const state = signal(initial);
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(`orrery.${key}`) ?? "null");
    if (typeof stored === typeof initial) state.value = stored as T;
  } catch {
    // Blocked storage is reported by the autosave, where it matters.
  }
  state.subscribe((value) => {
    try {
      localStorage.setItem(`orrery.${key}`, JSON.stringify(value));
    } catch {
      // As above.
    }
  });
  return state;
}

function media(query: string): Signal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

const systemIsDark = media("(prefers-color-scheme: dark)");
const theme = remembered<"system" | "light" | "dark">("theme", "system");

export const dark = computed(() => (theme.value === "system" ? systemIsDark.value : theme.value === "dark"));

export function toggleTheme(): void {
  const wanted = !dark.value;
  theme.value = wanted === systemIsDark.value ? "system" : wanted ? "dark" : "light";
}

export const narrow = media("(max-width: 52rem), (max-width: 64rem) and (max-height: 30rem)");
export const wide = media("(min-width: 96rem)");
export const reducedMotion = media("(prefers-reduced-motion: reduce)");
export const presenting = signal(false);
/** Changes whenever the page's colours or type size do, for what draws on a canvas. */
export const appearance = computed(() => `${dark.value} ${presenting.value}`);
/** The pane of the model takes the whole window. */
export const sourceWidened = signal(false);
/** A narrow screen shows one half of the page at a time. */
export const phonePage = signal<"model" | "results">("results");

export const sourceShare = remembered<number>("sourceShare", 0.42);
export const controlsShare = remembered<number>("controlsShare", 0.18);
export const sceneShare = remembered<number>("sceneShare", 0.56);

// Subscribed before any canvas is, so that they read the new colours.
dark.subscribe((on) => {
  document.documentElement.dataset.theme = on ? "dark" : "light";
});
presenting.subscribe((on) => {
  document.documentElement.dataset.presenting = String(on);
});
