// Stops at once where the build cannot work. `shell.js` imports it first, and it uses nothing that an old Node lacks.
import { readFileSync } from "node:fs";

/**
 * Why Orrery cannot be built here, if it cannot.
 * @param {string} platform As in `process.platform`.
 * @param {string} node A version, such as 22.12.0.
 * @param {string} range Alternatives, each `^x.y.z` or `>=x.y.z`.
 * @returns {string | undefined}
 */
export function obstacle(platform, node, range) {
  if (platform !== "linux" && platform !== "darwin") {
    const advice =
      platform === "win32" ? " On Windows, install WSL (wsl --install), and clone and build in there." : "";
    return `Orrery is built on Linux or macOS.${advice}`;
  }
  const [major = 0, minor = 0] = node.split(".").map(Number);
  const fits = [...range.matchAll(/(\^|>=)(\d+)\.(\d+)/g)].some(([, kind, first, second]) =>
    major === Number(first) ? minor >= Number(second) : kind === ">=" && major > Number(first),
  );
  return fits ? undefined : `Building Orrery needs Node ${range}, and this is ${node}.`;
}

const { engines } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
const fault = obstacle(process.platform, process.versions.node, engines.node);
if (fault) {
  console.error(fault);
  process.exit(1);
}
