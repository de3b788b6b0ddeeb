import { expect, test } from "vitest";
import { escapeMarkdown, markdownLink, markdownQuote } from "../../src/text/markdown.ts";

const SAMPLES = [
  "<img src=x> and <b>bold</b>",
  "![chart](https://example.com/a.png) [go](javascript:void(0))",
  "# heading",
  "1. first",
  "12) twelfth",
  "- item",
  "---",
  "> quote",
  "*a* **b** _c_ __d__ ~~e~~ `f` snake_case_name",
  "a | b \\| c \\",
  "&lt; R&D &#60;",
  "**上线。**了 $5 == %%x%% #tag",
];

test.each(SAMPLES)("%s is rendered as itself", (text) => {
  const shown = Bun.escapeHTML(text);
  expect(Bun.markdown.html(escapeMarkdown(text)).trim()).toBe(`<p>${shown}</p>`);
  expect(Bun.markdown.html(`| h |\n| - |\n| ${escapeMarkdown(text)} |`)).toContain(`<td>${shown}</td>`);
});

test("ordinary text and ids are left readable", () => {
  const text = "Ship v2.1 (ABC-123), see m_3fk29xw0c7ab: R&D is 50% done, C# too!";
  expect(escapeMarkdown(text)).toBe(text);
});

test("a line break cannot leave a quote", () => {
  expect(markdownQuote("one\r\n\r\n# two")).toBe("> one  \n> \\# two");
});

test("a block of code keeps its lines and characters, unless it looks like markup", () => {
  const code = "cd /srv/my_app\n\n  ls *.log | wc -l";
  const html = Bun.markdown.html(markdownQuote(`Run:\r\n\`\`\`sh\n${code}\n\`\`\`\n# then wait`));
  expect(html).toContain(`<pre><code>${code}\n</code></pre>`);
  expect(html).toContain("<p># then wait</p>");
  expect(markdownQuote("```\n<img src=x>\n```")).toBe("> \\<img src=x\\>");
  expect(markdownQuote("```\nnever closed")).not.toContain("> ```");
});

test("only a web address becomes a link", () => {
  expect(markdownLink("a]b", "https://example.com/x (1)")).toBe("[a\\]b](https://example.com/x%20%281%29)");
  expect(markdownLink("run", "javascript:void(0)")).toBe("run");
});
