// Holds the page to the oldest browsers that it supports. `public/boot.js` tells the users of older ones.
import type { Plugin } from "vite";

/** Vite rewrites newer syntax and CSS for these, but adds no functions. */
export const BROWSERS = ["safari16.4", "chrome111", "firefox121"];

/** Functions that one of them lacks. Those of the language are also unknown to the type checker. */
const TOO_NEW = new RegExp(
  [
    String.raw`\b(Map|Object)\.groupBy\b|\bPromise\.(withResolvers|try)\b|\bArray\.fromAsync\b|\bIterator\.from\b`,
    String.raw`\bRegExp\.escape\b|\bURL\.(canParse|parse)\(|\bAbortSignal\.any\b|\bResponse\.json\(|\brequestIdleCallback\(`,
    String.raw`\.((show|hide|toggle)Popover|checkVisibility|startViewTransition|setHTMLUnsafe|(to|from)Base64|bytes)\(`,
    String.raw`:popover-open|\bpopovertarget\b`,
  ].join("|"),
);

/** Packages are left out: they test for what they use. */
export const oldestBrowsers: Plugin = {
  name: "oldest-browsers",
  enforce: "pre",
  transform(code, id) {
    if (id.includes("node_modules") || !/\.tsx?$/.test(id)) return;
    const found = TOO_NEW.exec(code.replace(/^\s*(\/\/|\/?\*).*/gm, ""));
    if (found) this.error(`${found[0]} is missing from one of ${BROWSERS.join(", ")}`);
  },
};

/** The page's code is fetched at once, but it is `boot.js` that decides whether to run it. */
export const bootScript: Plugin = {
  name: "boot-script",
  apply: "build",
  transformIndexHtml: {
    order: "post",
    handler: (html) =>
      html.replace(
        /<script type="module" crossorigin src="(.*?)"><\/script>/,
        '<link id="main" rel="modulepreload" crossorigin href="$1">\n    <script defer src="./boot.js"></script>',
      ),
  },
};
