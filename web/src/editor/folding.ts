/** First and last lines of each `Documentation(…)`, which the Lesson tab shows better than its HTML does. */
export function documentationLines(text: string): { start: number; end: number }[] {
  const found: { start: number; end: number }[] = [];
  const open: (number | undefined)[] = [];
  let line = 1;
  for (const [token] of text.matchAll(
    /"(?:[^"\\]+|\\.)*"?|\/\/[^\n]*|\/\*.*?(?:\*\/|$)|\bDocumentation *\(|[()\n]/gs,
  )) {
    if (token === "(") open.push(undefined);
    else if (token.startsWith("Documentation")) open.push(line);
    else if (token !== ")") line += token.split("\n").length - 1;
    else {
      const start = open.pop();
      if (start !== undefined) found.push({ start, end: line });
    }
  }
  return found;
}
