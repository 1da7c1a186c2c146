// What each stage makes of the models in stages/. `Name.STAGE.mo` has its dump in `Name.STAGE.txt`.
// After a change, write them anew with `npx vitest run stages --update`, and review the difference.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { engineWith } from "./support.ts";

const FOLDER = join(import.meta.dirname, "stages");

test.each(readdirSync(FOLDER).filter((file) => !file.endsWith(".txt")))("%s", async (file) => {
  const [name, stage] = file.split(".");
  const engine = await engineWith(readFileSync(join(FOLDER, file), "utf8"), {}, file);
  await expect(engine.dump(stage, name)).toMatchFileSnapshot(join(FOLDER, `${name}.${stage}.txt`));
});
