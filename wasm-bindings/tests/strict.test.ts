import { expect, test } from "vitest";
import { engineWith, sandbox, table } from "./support.ts";

const COURSE = `package Course
    extends Modelica.Icons.Example;
    record Data parameter Real k = 2; end Data;
    model Plain Real y = Data.k; end Plain;
    model Sealed final parameter Real k = 1; end Sealed;
    model Overrides Sealed part(k = 2); end Overrides;
    model Before Real u = time, y = pre(u); end Before;
    model Misspelt Real y = if true then 1 else Modelica.Constants.pie; end Misspelt;
  end Course;`;

test("--strict refuses what otherwise runs with a warning", () => {
  const { orrery } = sandbox({ "Course/package.mo": COURSE });
  for (const command of ["check", "simulate"]) {
    const args = [command, "Course", "--model", "Course.Plain"];
    expect(orrery(...args)).toMatchObject({ status: 0, stderr: expect.stringContaining("2:13: warning: a package") });
    expect(orrery(...args, "--strict")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("2:13: error: a package"),
    });
  }
});

test("a text means the same in a library, whose pedantic warnings are not shown", () => {
  const { orrery } = sandbox({ "Course/package.mo": COURSE });
  const plain = orrery("simulate", "--library", "Course", "--model", "Course.Plain", "--strict");
  expect(plain.stderr).toBe("");
  expect(table(plain).y.at(-1)).toBe(2);
  for (const model of ["Course.Overrides", "Course.Before", "Course.Misspelt"]) {
    expect(orrery("check", "--library", "Course", "--model", model).status, model).toBe(1);
    expect(orrery("check", "Course", "--model", model).status, model).toBe(1);
  }
});

test("the API compiles strictly on request, with the same codes", async () => {
  const engine = await engineWith("model M Real x = 2 if true; Real y = x; end M;");
  expect(engine.check()).toMatchObject([{ code: "conditional-use", severity: "warning" }]);
  expect(engine.check("M", {}, { strict: true })).toMatchObject([{ code: "conditional-use", severity: "error" }]);
  expect(() => engine.compile("M", {}, { strict: true })).toThrow(/is conditional/);
});
