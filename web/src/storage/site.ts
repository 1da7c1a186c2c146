import { sandboxed } from "../ui/framing.ts";

/**
 * A file of this site. A sandboxed page may fetch none unless the host allows it, but it may run any script, so
 * `orrery site` also writes each library as one that hands over its bytes.
 */
export function readFromSite(path: string): Promise<Response> {
  if (!sandboxed) return fetch(path);
  const script = Object.assign(document.createElement("script"), { src: `${path}.js` });
  return new Promise<Response>((resolve, reject) => {
    script.onload = () => resolve(fetch(`data:;base64,${script.dataset.base64}`));
    script.onerror = reject;
    document.head.append(script);
  }).finally(() => script.remove());
}
