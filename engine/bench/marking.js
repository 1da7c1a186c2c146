// Marks a class's hand-ins with the command.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { ROOT, stop } from "../../wasm-bindings/scripts/shell.js";
import { ORRERY, SCRATCH, show, timed } from "./measure.js";

const STUDENTS = 120;

/**
 * Every hand-in is a zip of right answers, so that all checks are run, and no two have the same text.
 * @returns {void}
 */
export function marking() {
  const folder = join(ROOT, "examples/assignments");
  for (const name of readdirSync(folder).filter((each) => !each.endsWith(".answer"))) {
    const answer = join(folder, `${name}.answer`);
    const handins = Array.from({ length: STUDENTS }, (_, student) => {
      const files = readdirSync(answer).map((file) => [
        file,
        strToU8(`// ${student}\n${readFileSync(join(answer, file), "utf8")}`),
      ]);
      const path = join(SCRATCH, `${student}.zip`);
      writeFileSync(path, zipSync(Object.fromEntries(files)));
      return path;
    });
    const { output, whole_s } = timed([...ORRERY, "mark", join(folder, name), ...handins]);
    if (output.match(/\.zip,(\d+),\1,/g)?.length !== STUDENTS) stop(`Not every hand-in earned every point:\n${output}`);
    show(`${STUDENTS} hand-ins of ${name}`, whole_s, "s", 10);
  }
}
