// Where the page finds itself.

/** In a frame without `allow-same-origin`, the page's own site is foreign to it, and it has no storage. */
export const sandboxed = origin === "null";
/** It shows only results, inside another page. */
export const embedded = sandboxed || new URLSearchParams(location.search).has("embed");
