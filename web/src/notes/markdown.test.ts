import { expect, test } from "vitest";
import { toHtml } from "./markdown.ts";

test.each([
  ["it nests over 12 levels deep", `${"> ".repeat(20_000)}<b>`],
  ["it nests over 12 levels deep", `${"> ".repeat(13)}<b>`],
  ["it nests over 12 levels deep", `${"* ".repeat(50_000)}<b>${"\na".repeat(100)}`],
  ["a paragraph has over 20000 characters", `${"*a".repeat(20_000)}<b>`],
])("text is shown as it is written if %s", (reason, text) => {
  const html = toHtml(text);
  expect(html).toContain(reason);
  expect(html).toContain(`<pre>${text.replaceAll(">", "&#62;").replace("<", "&#60;")}</pre>`);
});

test("a long table, and a picture that is written into the text, are past no limit", () => {
  expect(toHtml(`| a |\n|---|\n${"| *1* |\n".repeat(5000)}`)).toContain("<td><em>1</em></td>");
  expect(toHtml(`![](data:image/png;base64,${"AAAA".repeat(20_000)})`)).toContain("<img");
  expect(toHtml(`*a*\n\`\`\`\n${">".repeat(120)}\n\`\`\`\n`)).toContain("<em>a</em>");
});

test("a displayed formula may follow a line of text, and hold a spaced line break", () => {
  expect(toHtml("So\n\\[a \\\\[2pt]\n- b\\]")).toBe('<p>So</p>\n<span class="tex-lines">a \\\\[2pt]\n- b</span>');
});
