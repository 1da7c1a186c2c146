import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILT_PAGE = join(ROOT, "web/dist");

/** Not the root, since the page must work under any path. */
const BASE = "/course/orrery/";

/**
 * The first of these programs that is on PATH.
 * @param {string[]} names
 * @returns {string | undefined}
 */
export function findBrowser(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * Serves a folder as a plain static host would.
 * @param {string} folder
 * @param {Record<string, string>} headers
 * @returns {Promise<{url: string, requests: string[], close: () => void}>}
 */
export async function serve(folder, headers = {}) {
  const files = sirv(folder, { dev: true });
  const requests = [];
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(headers)));
    if (!request.url.startsWith(BASE)) return response.writeHead(404).end();
    request.url = request.url.slice(BASE.length - 1);
    requests.push(request.url);
    files(request, response);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}${BASE}`, requests, close };
}
