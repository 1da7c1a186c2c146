import { expect, test } from "vitest";
import { usesOf, withoutDocumentation } from "./mentions.ts";
import { translateScript } from "./script.ts";

test.each([
  [
    `// simulate(Old);
    loadModel(Modelica, {"4.0.0"}); getErrorString();
    loadModel(PNlib, {"3.0.0"});
    loadFile("My lab/M.mo"); /* loadFile("N.mo"); */
    T := 4;
    res := simulate(M, stopTime = T, numberOfIntervals = 8, method = "dassl");
    plot({x, y});`,
    ["orrery simulate 'My lab/M.mo' --library PNlib@3.0.0 --model M --stop-time 4 --interval 0.5"],
    [],
  ],
  [
    'openModel("P/package.mo")\r\nsimulateModel("P.M(k=2, v={1,2})", tolerance=1e-8,\r\n numberOfIntervals=0, resultFile="M")\r\ncreatePlot(id=1)',
    ["orrery simulate P/package.mo --model P.M --set k=2 --set 'v={1,2}' --tolerance 1e-8"],
    [],
  ],
  [
    'installPackage(Buildings, "13.0.0"); checkModel(A); system("ls"); cd("lab"); loadFile("A.mo"); simulate(A, 1, 2*pi, variableFilter = "x");',
    ["orrery install Buildings@13.0.0", "orrery check --model A", "orrery simulate lab/A.mo --model A --start-time 1"],
    ["system", "stopTime", "variableFilter"],
  ],
  [`loadFile("a'; $(b).mo"); simulate(A);`, ["orrery simulate 'a'\\''; $(b).mo' --model A"], []],
  ['convertClass("A", "B")', [], ["convertClass"]],
])("a script becomes commands, and what they leave out is named (%#)", (text, commands, omitted) => {
  expect(translateScript(text)).toEqual({ commands, omitted });
});

test("`uses` is read from annotations, not from prose", () => {
  const text = String.raw`package P "uses(A(version=\"1\"))" // uses(B(version="2"))
    annotation(version = "9", uses(C(versionBuild = 2, version = "3.1"),
      D(version="4")));
  end P;`;
  expect(Object.fromEntries(usesOf(text))).toEqual({ C: "3.1", D: "4" });
});

test("only documentation is emptied, and the rest keeps its line and column", () => {
  const kept = 'String info = "a"; /* Documentation(info = "b") */ ';
  expect(withoutDocumentation(`${kept}Documentation(info = "é \\" //\r\n\r\nc", revisions = "de"), x`)).toBe(
    `${kept}Documentation(info = ""\r\n\r\n  , revisions = ""  ), x`,
  );
});
