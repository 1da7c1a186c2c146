import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { engineWith, finished, lastValue, sandbox, table } from "./support.ts";

// Each distinct set of C functions takes seconds to compile, so the models here share a few.
const cache = mkdtempSync(join(tmpdir(), "orrery-c-"));
process.env.ORRERY_CACHE = cache;
afterAll(() => rmSync(cache, { recursive: true }));

const include = (code) => `annotation(Include = ${JSON.stringify(code).replaceAll("\\n", "\n")})`;

const MAPPING = `model Mapping
  type Colour = enumeration(red, green, blue);
  record Inner Boolean on; Real gain; end Inner;
  record Part Integer count; Inner setting; String label; end Part;
  function transposed
    input Real a[:, :]; output Real b[size(a, 2), size(a, 1)]; output Integer count;
    external "C" count = flip(a, size(a, 1), size(a, 2), b) ${include(`
      int flip(const double* a, size_t m, size_t n, double* b) {
        for (size_t i = 0; i < m; i++) for (size_t j = 0; j < n; j++) b[j*m + i] = a[i*n + j];
        return m*n;
      }`)};
  end transposed;
  function mixed
    input Integer k[:]; input Boolean b[2]; input Colour c; output Integer sum; output Boolean any; output Colour next;
    external "C" ${include(`
      void mixed(const int* k, size_t n, const int* b, size_t two, int c, int* sum, int* any, int* next) {
        for (*sum = 0; n > 0; ) *sum += k[--n];
        *any = 7*(b[0] || b[1]);
        *next = c + 1;
      }`)};
  end mixed;
  function joined
    input String words[:]; output String all; output String swapped[2];
    external "C" all = glue(words, size(words, 1), swapped) ${include(`
      const char* glue(const char** words, size_t n, const char** swapped) {
        char* all = ModelicaAllocateString(100);
        for (size_t i = 0; i < n; i++) strcat(all, words[i]);
        swapped[0] = ModelicaDuplicateString(words[1]);
        swapped[1] = words[0];
        return all;
      }`)};
  end joined;
  constant String PART = "typedef struct { int count; struct { int on; double gain; } setting; const char* label; } Part;
    Part twice(const Part* p, Part* same) { Part q = *same = *p; q.count *= 2; q.setting.gain *= 2; return q; }";
  function doubled
    input Part p; output Part q; output Part same;
    external "C" q = twice(p, same) annotation(Include = PART);
  end doubled;
  function scaled input Real x; input Integer e; output Real y; external "C" y = ldexp(x, e); end scaled;
  function ownRound
    input Real x; output Real y; external "C" y = sign(x) ${include("double sign(double x) { return 10*x; }")};
  end ownRound;
  Real b[3, 2], y = scaled(time, 3), own = ownRound(time);
  Integer count, sum;
  Boolean any;
  Colour next;
  String all, swapped[2];
  Part q, same;
algorithm
  when time > 0.5 then
    (b, count) := transposed([1, 2, 3; 4, 5, 6]);
    (sum, any, next) := mixed({1, -20, 300}, {false, true}, Colour.green);
    (all, swapped) := joined({"größer", "als", ""});
    (q, same) := doubled(Part(21, Inner(true, 1.25), "tag"));
    assert(all == "größerals" and swapped[1] == "als" and swapped[2] == "größer" and q.label == "tag", all);
  end when;
end Mapping;`;

test.each([false, true])("scalars, arrays, strings and records go in and out (interpret: %s)", async (interpret) => {
  const run = finished((await engineWith(MAPPING, { interpret })).compile());
  const expected = {
    ...{ "b[1,2]": 4, "b[2,1]": 2, "b[3,2]": 6, count: 6, sum: 281, any: 1, next: 3, y: 8, own: 10 },
    ...{ "q.count": 42, "q.setting.on": 1, "q.setting.gain": 2.5, "same.count": 21, "same.setting.gain": 1.25 },
  };
  expect(Object.fromEntries(Object.keys(expected).map((name) => [name, lastValue(run, name)]))).toEqual(expected);
});

const STATE = `package State
  class Till
    extends ExternalObject;
    pure function constructor
      output Till till;
      external "C" till = tillOpen() ${include("void* tillOpen(void) { return calloc(1, sizeof(double)); }")};
    end constructor;
    function destructor input Till till; external "C" free(till); end destructor;
  end Till;
  function pay
    input Till till; input Real amount; output Real total;
    external "C" ${include("double pay(void* till, double amount) { return *(double*)till += amount; }")};
  end pay;
  function ticket
    output Integer n;
    external "C" ${include(`int ticket(void) { static int n; printf("ticket %d\\x0a", ++n); return n; }`)};
  end ticket;
  function lucky
    output Real y;
    external "C" ${include("#include <time.h>\ndouble lucky(void) { struct timespec t; timespec_get(&t, TIME_UTC); srand(t.tv_nsec); return rand()/(double)RAND_MAX; }")};
  end lucky;
  function cube input Real x; output Real y; external "C" ${include("double cube(double x) { return x*x*x; }")}; end cube;
  model Common
    Till a = Till(), b = Till();
    parameter Real luck = lucky();
    discrete Real inA(start = 0, fixed = true), inB(start = 0, fixed = true), opening;
    Integer n(start = 0, fixed = true);
    Real x(start = 1, fixed = true), shown = cube(x), root(start = 1), gambled(start = 0, fixed = true);
    Real balance = pay(a, 1e-300*x);
  equation
    der(x) = -cube(x);
    homotopy(cube(root), root) + root = 2 + 8*time;
    der(gambled) = luck;
    when initial() then
      opening = pay(b, 100);
    end when;
    when sample(0.125, 0.25) then
      inA = pay(a, 2);
      inB = pay(b, 5);
      n = ticket();
    end when;
  end Common;
  model Switched "The search for its mode tries an event several times"
    extends Common;
    Real v1(start = 1, fixed = true), v2(start = 0, fixed = true), i;
  equation
    der(v1) = -i;
    der(v2) = i;
    0 = if time >= 0.375 then v1 - v2 else i;
  end Switched;
  model Bouncing "It comes to rest, for which its when clause is tried out"
    extends Common;
    Till c = Till();
    Real h(start = 0.1, fixed = true), v(start = 0, fixed = true);
    discrete Real counted(start = 0, fixed = true), bounces(start = 0, fixed = true);
  equation
    der(h) = v;
    der(v) = -10;
    when h < 0 then
      reinit(v, -0.5*pre(v));
      counted = pay(c, 1);
      bounces = pre(bounces) + 1;
    end when;
  end Bouncing;
  model Plant
    extends Common;
    input Real u;
    Real z(start = 2, fixed = true);
    output Real y = cube(z);
  equation
    der(z) = u - cube(z);
  end Plant;
end State;`;

test("each pass and each run starts with fresh state, and equations may hold C calls", async () => {
  const model = (await engineWith(STATE)).compile("State.Common");
  for (const _again of [1, 2]) {
    const run = model.start({ stopTime: 0.8, interval: 0.1 });
    const { status, confirmation, output } = run.advance();
    expect([status, confirmation?.confirmed, output]).toEqual(["done", true, ["ticket 1", "ticket 2", "ticket 3"]]);
    expect(["inA", "inB", "n"].map((name) => lastValue(run, name))).toEqual([6, 115, 3]);
    const [time, shown, root, balance] = run.values(["time", "shown", "root", "balance"]);
    expect(balance[time.findIndex((t) => t > 0.15)]).toBe(2);
    for (const [row, t] of time.entries()) {
      expect(shown[row]).toBeCloseTo((1 + 2 * t) ** -1.5, 4);
      expect(root[row] ** 3 + root[row]).toBeCloseTo(2 + 8 * t, 6);
    }
  }
});

test("what an event did is taken back when the event is tried again", async () => {
  const engine = await engineWith(STATE);
  const switched = finished(engine.compile("State.Switched"));
  expect(["inA", "inB", "n"].map((name) => lastValue(switched, name))).toEqual([8, 120, 4]);
  expect(lastValue(switched, "v2")).toBeCloseTo(0.5, 9);
  const bouncing = finished(engine.compile("State.Bouncing"));
  expect(lastValue(bouncing, "bounces")).toBeGreaterThan(3);
  expect(lastValue(bouncing, "counted")).toBe(lastValue(bouncing, "bounces"));
});

test("a linearization sees through C code that is not declared pure", async () => {
  const { states, A, C } = (await engineWith(STATE)).linearize({ from: ["u"], to: ["y"] }, "State.Plant");
  const z = states.indexOf("z");
  expect(A[z][z]).toBeCloseTo(-12, 5);
  expect(C[0][z]).toBeCloseTo(12, 5);
});

test("calls that give sizes share their state with each other and with the run", async () => {
  const engine = await engineWith(`model Sizes
    function keep input Integer n; output Integer same; external "C" ${include("int kept; int keep(int n) { return kept = n; }")}; end keep;
    function more input Integer after; output Integer n; external "C" ${include("int more(int after) { extern int kept; return ++kept; }")}; end more;
    parameter Integer n = keep(2);
    Real x[n] = fill(time, n);
    Real y[more(size(x, 1))];
    parameter Integer once = more(0);
    Integer later(start = 0, fixed = true);
  equation
    y = {k*time for k in 1:size(y, 1)};
    when time > 0.5 then
      later = 10*once + more(0);
    end when;
  end Sizes;`);
  const model = engine.compile();
  expect(model.variables().find(({ name }) => name === "y").dimensions).toEqual([3]);
  for (const run of [finished(model), finished(model)])
    expect([lastValue(run, "y[3]"), lastValue(run, "later")]).toEqual([3, 45]);
});

describe("faults", () => {
  const FAULTS = `model Faults
  function act
    input Integer how; input Real t; output Real y;
    external "C" ${include(`
      double absent(double);
      static double deep(volatile double* p) { volatile double pad[1000]; pad[0] = *p; return deep(pad) + pad[0]; }
      double act(int how, double t) {
        static int once;
        double* volatile nowhere = NULL;
        if (t < 0.5) return 1;
        switch (how) {
          case 1: ModelicaFormatError("%s is %d", "the answer", 42);
          case 2: return *nowhere;
          case 3: return *(double*)4000000000u;
          case 4: exit(7);
          case 5: return deep(&t);
          case 6: return absent(t);
          case 7: if (!once++) ModelicaError("only once"); break;
          case 8: return nowhere[1];
          case 9: fscanf(fopen("missing.txt", "r"), "%lf", &t);
        }
        return 1;
      }`)};
  end act;
  parameter Integer how = 0;
  Real x(start = 0, fixed = true);
equation
  der(x) = act(how, time);
end Faults;`;

  test.each([
    [1, "run", /the answer is 42/],
    [2, "run", /act crashed: it used a null pointer/],
    [3, "run", /act crashed: .*out of bounds/],
    [4, "run", /act crashed: it called exit\(7\)/],
    [5, "run", /act crashed/],
    [8, "run", /act crashed: it used a null pointer/],
    [9, "run", /act crashed: it used a null pointer/],
    [6, "unsupported", /absent, which no C code of the model defines/],
  ])("number %i is an error at the call, and the engine goes on", async (how, failure, message) => {
    const engine = await engineWith(FAULTS);
    const run = engine.compile("Faults", { how: `${how}` }).start();
    const { status, diagnostics } = run.advance();
    expect(status).toBe("failed");
    const error = diagnostics.find(({ severity }) => severity === "error");
    expect(error).toMatchObject({ failure, message: expect.stringMatching(message), range: { line: 4 } });
    expect(run.values(["x"])[0].length).toBeGreaterThan(1);
    expect(lastValue(finished(engine.compile()), "x")).toBeCloseTo(1, 9);
  });

  test("an error at a point that the solver only tries is survived", async () => {
    const model = (await engineWith(FAULTS)).compile("Faults", { how: "7" });
    expect(lastValue(finished(model), "x")).toBeCloseTo(1, 9);
  });

  test("the compiler's message is shown at the function that has the mistake", async () => {
    const engine = await engineWith(`model M
      function f output Real y; external "C" ${include("double f(void) { return 1; }")}; end f;
      function g output Real y; external "C" ${include("double g(void) { return typo; }")}; end g;
      Real y = f() + g();
    end M;`);
    expect(engine.check()).toMatchObject([
      { code: "c-code", failure: "model", message: expect.stringContaining("'typo'"), range: { line: 3 } },
    ]);
  });

  test("what the linker lacks is named once, at the function that uses it", async () => {
    const engine = await engineWith(`model M
      function f output Real y; external "C" ${include("double f(void) { return 1; }")}; end f;
      function g output Real y; external "C" ${include("extern int gone[]; double g(void) { return gone[gone[0]]; }")}; end g;
      Real y = f() + g();
    end M;`);
    expect(engine.check()).toMatchObject([
      { message: expect.stringMatching(/compile:\nerror: undefined symbol: gone$/), range: { line: 3 } },
    ]);
  });

  test("a native library is refused by name, and nothing is compiled for it or for a routine of the engine", () => {
    const model = (clause) => `model M function f input Real u; output Real y; external "C" ${clause}; end f;
      Real y = f(time); end M;`;
    const files = {
      "Native.mo": model('annotation(Library = "vendor", Include = "#include <vendor.h>")'),
      "Known.mo": model('y = erf(u) annotation(Include = "#include <math.h>")'),
    };
    const { folder, orrery } = sandbox(files, { ORRERY_CACHE: "cache" });
    expect(orrery("simulate", "Native.mo")).toMatchObject({ status: 4, stderr: expect.stringContaining('"vendor"') });
    expect(table(orrery("simulate", "Known.mo")).y.at(-1)).toBeCloseTo(0.8427007929, 9);
    expect(readdirSync(folder)).not.toContain("cache");
  });
});

test("a library's sources are compiled once, and read and write only the model's files", () => {
  const { folder, orrery } = sandbox(
    {
      "Lab/package.mo": `package Lab
        function firstNumber
          input String path; output Real y;
          external "C" annotation(Include = "#include <reader.h>", Library = {"reader", "m"});
        end firstNumber;
        function save input String path; output String same;
          external "C" annotation(Include = "#include <reader.h>", Library = "reader");
        end save;
        model M
          parameter String other = "secret.txt";
          parameter Real given = firstNumber("modelica://Lab/Resources/data.txt"), hidden = firstNumber(other);
          parameter Real written = firstNumber(save("modelica://Lab/Resources/new.txt"));
          Real a = given*time, b = hidden*time, c = written*time;
        end M;
      end Lab;`,
      "Lab/Resources/Include/reader.h":
        "\uFEFF#pragma once\r\ndouble firstNumber(const char*);\r\nconst char* save(const char*);\r\n",
      "Lab/Resources/Source/reader.c": `#include <stdio.h>
        #include "reader.h"
        #include "parts/absent.h"
        double firstNumber(const char* path) {
          double y = ABSENT;
          FILE* file = fopen(path, "r");
          if (file) fscanf(file, "%lf", &y), fclose(file);
          return y;
        }
        const char* save(const char* path) {
          FILE* file = fopen(path, "w");
          fputs("12", file), fclose(file);
          file = fopen(path, "a");
          fputs(".5", file);
          return path;
        }`,
      "Lab/Resources/Source/parts/absent.h": "#define ABSENT -1",
      "Lab/Resources/data.txt": "3.5",
      "secret.txt": "99",
    },
    { ORRERY_CACHE: "cache" },
  );
  for (const other of ["secret.txt", join(folder, "secret.txt"), "modelica://Lab/../secret.txt"]) {
    const { a, b, c } = table(orrery("simulate", "Lab", "--set", `other=${JSON.stringify(other)}`));
    expect([a, b, c].map((column) => column.at(-1))).toEqual([3.5, -1, 12.5]);
  }
  expect(readdirSync(join(folder, "Lab/Resources")).sort()).toEqual(["Include", "Source", "data.txt"]);

  expect(orrery("export", "Lab", "--output", "Flat.mo").status).toBe(0);
  expect(table(orrery("simulate", "Flat.mo", "--library", "Lab")).a.at(-1)).toBe(3.5);
  expect(readdirSync(join(folder, "cache/c"))).toHaveLength(1);
});
