// The compiler as a worker of the page. It lies beside Clang's files, and like them is fetched only when it is needed.
import { loadCompiler } from "./compile.ts";
import type { CBuild } from "./types.ts";

/** Each request is a list of `CFunction` as JSON, and is sent once the last has been answered. */
export type CompilerReply = { fetched: number } | { built: CBuild } | { unreachable: true };

const reply = (message: CompilerReply): void => self.postMessage(message);
const download = fetch;
let percent = 0;

const compiler = loadCompiler(
  async (name) => {
    const response = await download(new URL(name, import.meta.url));
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    return response.body;
  },
  (fraction) => {
    if (Math.floor(100 * fraction) === percent) return;
    percent = Math.floor(100 * fraction);
    reply({ fetched: percent / 100 });
  },
).catch(() => undefined);

self.onmessage = async ({ data }: MessageEvent<string>): Promise<void> => {
  const compile = await compiler;
  reply(compile ? { built: await compile(JSON.parse(data)) } : { unreachable: true });
};
