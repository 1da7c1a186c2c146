// The standard library's robot and engine are drawn from DXF files that hold nothing but 3DFACE entities.

/** The coordinates of the triangles in a text DXF file. Its lines alternate between a group code and a value. */
export function trianglesInDxf(text: string): number[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const faces: number[][][] = [];
  let [section, corners] = ["", [] as number[][]];
  for (let at = 0; at + 1 < lines.length; at += 2) {
    const [code, value] = [Number(lines[at]), lines[at + 1]];
    if (code === 2 && lines[at - 1] === "SECTION") section = value;
    if (code === 0) corners = [];
    // The faces of a block lie wherever it is inserted.
    if (code === 0 && value === "3DFACE" && section === "ENTITIES") faces.push(corners);
    // The tens give the axis, and the ones the corner.
    const [axis, corner] = [Math.floor(code / 10) - 1, code % 10];
    if (!(axis >= 0 && axis < 3 && corner < 4)) continue;
    corners[corner] ??= [0, 0, 0];
    corners[corner][axis] = Number(value);
  }
  // A triangle repeats one of its corners as the fourth.
  const isAmong = (corner: number[], others: number[][]): boolean => others.map(String).includes(String(corner));
  return faces.flatMap(([a, b, c, d = c]) => (isAmong(d, [a, c]) ? [a, b, c] : [a, b, c, a, c, d]).flat());
}
