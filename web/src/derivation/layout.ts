// Textbook layout of a bond graph: the longest run of bonds on one line, and the rest on a grid around it.

export type Cell = readonly [x: number, y: number];
type Link = readonly [from: number, to: number];

/** Where a neighbour may stand, best first. */
const OFFSETS: Cell[] = [1, 2, 3, 4].flatMap((reach) =>
  [
    [0, -1],
    [0, 1],
    [1, 0],
    [-1, 0],
    [1, -1],
    [-1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]): Cell => [reach * x, reach * y]),
);

/** Each node that can be reached, in breadth-first order, with the one it was reached from. */
function explore(neighbours: number[][], starts: number[]): Map<number, number | undefined> {
  const parents = new Map<number, number | undefined>(starts.map((start) => [start, undefined]));
  for (const node of parents.keys())
    for (const next of neighbours[node]) if (!parents.has(next)) parents.set(next, node);
  return parents;
}

/** From `start` to the node farthest from it. */
function longestRun(neighbours: number[][], start: number): number[] {
  const parents = explore(neighbours, [start]);
  const run: number[] = [];
  for (let node = [...parents.keys()].at(-1); node !== undefined; node = parents.get(node)) run.unshift(node);
  return run;
}

function side(a: Cell, b: Cell, point: Cell): number {
  return Math.sign((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]));
}

/** Whether `point` lies on the line between `a` and `b`, short of both. */
export function liesBetween(a: Cell, b: Cell, point: Cell): boolean {
  const outward = (point[0] - a[0]) * (point[0] - b[0]) + (point[1] - a[1]) * (point[1] - b[1]);
  return side(a, b, point) === 0 && outward < 0;
}

export function cross(a: Cell, b: Cell, c: Cell, d: Cell): boolean {
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

function layOutPart(neighbours: number[][], start: number): Map<number, Cell> {
  const run = longestRun(neighbours, start);
  const cells = new Map(run.map((node, x): [number, Cell] => [node, [x, 0]]));
  const lines = run.slice(1).map((_, x): [Cell, Cell] => [
    [x, 0],
    [x + 1, 0],
  ]);
  // Junctions choose first, since they need room for their own neighbours.
  const rest = [...explore(neighbours, run).keys()].slice(run.length);
  rest.sort((a, b) => Number(neighbours[a].length === 1) - Number(neighbours[b].length === 1));

  for (const node of rest) {
    const anchors = neighbours[node].map((other) => cells.get(other)).filter((cell) => cell !== undefined);
    const taken = [...cells.values()];
    const cost = (cell: Cell): number => {
      if (taken.some(([x, y]) => x === cell[0] && y === cell[1])) return Number.POSITIVE_INFINITY;
      let sum = 20 * lines.filter(([a, b]) => liesBetween(a, b, cell)).length;
      for (const anchor of anchors) {
        sum += Math.hypot(anchor[0] - cell[0], anchor[1] - cell[1]);
        sum += 20 * taken.filter((other) => liesBetween(anchor, cell, other)).length;
        sum += 5 * lines.filter(([a, b]) => cross(a, b, anchor, cell)).length;
      }
      return sum;
    };
    const [x, y] = anchors[0];
    const beyond: Cell = [x + 1, Math.max(...taken.map((cell) => cell[1])) + 2];
    const choices = [...OFFSETS.map(([dx, dy]): Cell => [x + dx, y + dy]), beyond];
    const costs = choices.map(cost);
    const best = choices[costs.indexOf(Math.min(...costs))];
    cells.set(node, best);
    for (const anchor of anchors) lines.push([anchor, best]);
  }
  return cells;
}

/** A cell for each of `count` nodes, from (0, 0). Unconnected parts stand one below the other. */
export function layOut(count: number, links: Link[]): Cell[] {
  const neighbours = Array.from({ length: count }, (): number[] => []);
  for (const [from, to] of links) {
    neighbours[from].push(to);
    neighbours[to].push(from);
  }
  const cells: Cell[] = new Array(count);
  let row = 0;
  // Authors begin with a source, so the first bond written starts at the left.
  for (const start of [...links.map(([from]) => from), ...neighbours.keys()]) {
    if (cells[start]) continue;
    const part = layOutPart(neighbours, start);
    const xs = [...part.values()].map(([x]) => x);
    const ys = [...part.values()].map(([, y]) => y);
    for (const [node, [x, y]] of part) cells[node] = [x - Math.min(...xs), y - Math.min(...ys) + row];
    row += Math.max(...ys) - Math.min(...ys) + 1;
  }
  return cells;
}
