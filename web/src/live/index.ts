// All that the page fetches for Live, as one piece.
export { Controls } from "./Controls.tsx";
export { LiveBar } from "./LiveBar.tsx";
export { startLive } from "./start.ts";
