import { expect, test } from "vitest";
import { readMeasurements } from "./measured.ts";

const plain = (text) => {
  const { time, columns } = readMeasurements(text);
  return { time: [...time], ...Object.fromEntries(columns.map(({ name, values }) => [name, [...values]])) };
};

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
  ["a row of units and a column of remarks", "time,x,remark\n[s],[m],\n0,1.5,start\n0.5,-1200.25,\n"],
])("a file with %s reads as the clean one", (_, text) => {
  expect(plain(text)).toEqual({ time: [0, 0.5], x: [1.5, -1200.25] });
});

test("units become SI, subscripts stay in the name, and gaps are not zeros", () => {
  expect(plain("t,T [Deg C],u[1]\n0,20,\n1,#N/A,2\n")).toEqual({ time: [0, 1], T: [293.15, NaN], "u[1]": [NaN, 2] });
});

test("a temperature called t is not the time", () => {
  expect(plain("t [°C],Zeit [s]\n20,5\n0,6\n")).toEqual({ time: [5, 6], t: [293.15, 273.15] });
});

test.each([
  ["time;x\n0;1,500\n1;2,250\n", "line 2: 1,500 could have decimals or a thousands separator"],
  ["time,x\n0,1,5\n1,2,5\n", "more cells than there are headings"],
  ["time,x\n0,1\n1,high\n2,3\n", 'line 3: "high"'],
  ["time;x\n0;1,5\n1;2.5\n", 'line 3: "2.5"'],
  ["Time,x,y\n10:00:01,1,2\n10:00:02,3,4\n", 'the column "Time" must hold numbers'],
  ["Zeit,x,y\n10:00:01,1,2\n10:00:02,3,4\n", 'the column "Zeit" must hold numbers'],
  ["time (weeks),x\n0,1\n1,2\n", "not weeks"],
  ["", "no rows"],
])("a doubtful file is refused with its cause (%#)", (text, cause) => {
  expect(() => readMeasurements(text)).toThrow(cause);
});
