const ENDING = /\r\n?|\n/g;

/** Monaco gives all lines one ending. In a file that mixes them, the lines that were not edited get theirs back. */
export function keepLineEndings(old: string, edited: string): string {
  const endings = old.match(ENDING) ?? [];
  if (new Set(endings).size < 2 && endings[0] !== "\r") return edited;
  const [before, after] = [old.split(ENDING), edited.split(ENDING)];
  const firstChange = after.findIndex((line, index) => line !== before[index]);
  const growth = after.length - before.length;
  let line = -1;
  return edited.replace(ENDING, (given) => {
    if (++line < firstChange || firstChange < 0 || growth === 0) return endings[line] ?? given;
    return (line - growth >= firstChange && endings[line - growth]) || given;
  });
}
