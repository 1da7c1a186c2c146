import { expect, test } from "vitest";
import { isOpen, propose, seriesOf, toCurves, unitChoices } from "./reading.ts";
import { readTable } from "./table.ts";

const MODEL = { x: { unit: "" }, T: { unit: "K" }, "u[1]": { unit: "" }, "der(h)": { unit: "" }, v: { unit: "m/s" } };
const lookup = (name) => MODEL[name];

/** What is plotted if the user answers only as `given`, by column; or else the choices that are still open. */
function read(text, given = {}) {
  const table = readTable(text);
  const answers = propose(table, lookup).map((answer, index) => ({ ...answer, ...given[index] }));
  const open = table.columns.flatMap((column, index) => {
    const answer = answers[index];
    return isOpen(answer)
      ? [[column.name, answer.use ? unitChoices(column, answer, lookup).map(({ id }) => id) : "use"]]
      : [];
  });
  if (open.length > 0 || table.doubt) return { open: Object.fromEntries(open), doubt: table.doubt };
  return toCurves(table, answers, ".", "a.csv").map(({ name, reading }) => {
    const { time, values } = seriesOf(table, reading);
    return { name, unit: reading.unit, time: [...time], values: [...values] };
  });
}

test.each([
  ["commas", "time,x\n0,1.5\n0.5,-1200.25\n"],
  ["semicolons and decimal commas", "time;x\r\n0;1,5\r\n0,5;-1200,25"],
  ["quoted decimal commas", 'time,x\n0,"1,5"\n"0,5","-1.200,25"\n'],
  ["tabs and thousands", "time\tx\n0\t1.5\n0.5\t−1,200.25\n"],
  ["a title, blank rows and a footer", "Lab 3, group 2;\n\ntime;x\n0;1.5\n;\n0.5;-1200.25\n\nEnd of log;\n"],
  ["a separator hint and spaces", "sep=,\n time , x ,\n 0 , 1.5 ,\n 5e-1 , -1.20025E+03 ,\n"],
  ["time in milliseconds, last and descending", "x,Zeit (ms)\n-1200.25,500\n1.5,0\n"],
  ["time in spelt-out minutes", `Time (minutes),x [-]\n0,1.5\n${0.5 / 60},-1200.25\n`],
  ["a Greek mu", "t [\u03bcs],x\n0,1.5\n5e5,-1200.25\n"],
  ["a row of units and a column of remarks", "time,x,remark\n[s],[-],\n0,1.5,start\n0.5,-1200.25,\n"],
  ["a heading that is repeated", "time,x\n0,1.5\ntime,x\n0.5,-1200.25\n"],
  ["a stopwatch", "Zeit;x\n00:00,0;1,5\n00:00,5;-1200,25\n"],
  ["dates", "Timestamp,x\n2026-03-01T23:59:59.75Z,1.5\n2026-03-02T01:00:00.25+01:00,-1200.25\n"],
])("a file with %s reads as the clean one", (_, text) => {
  expect(read(text)).toEqual([{ name: "x", unit: "", time: [0, 0.5], values: [1.5, -1200.25] }]);
});

test.each(["Zeit in min", "t/min", "Zeit(min)", "t / (min)", "Time, min", "time_min", "Zeit [in min]", "minutes"])(
  "%s is in minutes",
  (heading) => {
    expect(read(`${heading};x\n0;1\n2;3\n`)[0].time).toEqual([0, 120]);
  },
);

test("subscripts and derivatives stay in the name, and gaps are not zeros", () => {
  expect(read("time,T [Deg C],u[1],der(h)\n0,20,,1\n1,#N/A,2,1\n")).toMatchObject([
    { name: "T", unit: "degC", values: [20, Number.NaN] },
    { name: "u[1]", values: [Number.NaN, 2] },
    { name: "der(h)", unit: "" },
  ]);
});

test("a temperature called t is not the time", () => {
  expect(read("t [°C],Zeit [s]\n20,5\n0,6\n")).toEqual([{ name: "t", unit: "degC", time: [5, 6], values: [20, 0] }]);
});

test("runs side by side each keep their own times", () => {
  expect(read('"time","x","k = 2: time","k = 2: x"\n0,1,0,4\n1,2,3,5\n2,3,,\n')).toMatchObject([
    { time: [0, 1, 2], values: [1, 2, 3] },
    { time: [0, 3], values: [4, 5] },
  ]);
});

const TIMES = ["s", "us", "ms", "min", "h", "d"];
const TEMPERATURES = ["K", "degC", "degF"];

test.each([
  ["t,x\n0,1\n1,2", { t: TIMES }],
  ["time (weeks),x\n0,1\n1,2", { time: TIMES }],
  ["a,x\n0,1\n1,2", { a: TIMES }],
  ["time,T\n0,1\n1,2", { T: TEMPERATURES }],
  ["time,T [C]\n0,1\n1,2", { T: TEMPERATURES }],
  ["time,T [F]\n0,1\n1,2", { T: TEMPERATURES }],
  ["time,T [\ufffdC]\n0,1\n1,2", { T: TEMPERATURES }],
  ["time,v [mph]\n0,1\n1,2", { v: ["m/s", "mm/s", "km/h"] }],
  ["time,x [mm]\n0,1\n1,2", { x: ["", "mm"] }],
  ["time,Temp [F],level\n0,1,1\n1,2,2", { Temp: "use", level: "use" }],
  ["Zeit,x\n0:00,1\n2:00,2", { Zeit: ["h:m", "m:s"] }],
  ["Time,x\n10:00:01,1\n10:00:02,3", { Time: ["h:m", "h:m-first"] }],
  ["Time,x\n01/02/2026 10:00:00,1\n02/02/2026 10:00:00,3", { Time: ["h:m-first", "m/d-first"] }],
])("what %j leaves open is asked", (text, open) => {
  expect(read(text).open).toEqual(open);
});

test("so is a mark that could separate thousands", () => {
  expect(read("time;x\n0;1,500\n1;2,250\n").doubt).toBe("1,500");
});

test("clocks count on past midnight", () => {
  expect(read("Zeit,x\n00:00:00,1\n00:02:00,2\n25:00:00,3")[0].time).toEqual([0, 120, 90000]);
  const night = "Time,x\n11:59:00 PM,1\n11:59:30 PM,1\n12:01:00 AM,2\n12:02:00 AM,3";
  expect(read(night, [{ unit: "h:m-first" }])[0].time).toEqual([0, 30, 120, 180]);
});

test.each([
  ["time,x\n0,1,5\n1,2,5\n", "more cells than there are headings"],
  ["time,x\n0,1\n1,high\n2,3\n", 'line 3: "high"'],
  ["time,x\n0,high\n1,2\n2,3\n", 'line 2: "high"'],
  ["time,x\n0,1\n1,2\n2,(3)\n", 'line 4: "(3)"'],
  ["time,x\n#DIV/0!,1\n1,2\n2,3\n", 'line 2: "#DIV/0!"'],
  ["time,x\n0,1\n#WERT!,2\n2,3\n", 'line 3: "#WERT!"'],
  ["x,time\n1,0\n2,1\n3-,2\n", 'line 4: "3-"'],
  ["time;x\n0;1,5\n1;2.5\n", 'line 3: "2.5"'],
  ["t\0i\0m\0e\0", "UTF-16"],
  ["", "no rows"],
])("a faulty file is refused with its cause (%#)", (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});
