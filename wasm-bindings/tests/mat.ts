/** A version 4 MAT file that holds one matrix. */
export function matFile(name, ...columns) {
  const header = Int32Array.of(0, columns[0].length, columns.length, 0, name.length + 1);
  const numbers = Float64Array.from(columns.flat());
  return Buffer.concat([Buffer.from(header.buffer), Buffer.from(`${name}\0`), Buffer.from(numbers.buffer)]);
}
