import MarkdownIt from "markdown-it";

// An image would be fetched without a click. Escapes and link definitions would eat LaTeX and numbered references.
const parser = new MarkdownIt({ html: false }).disable(["image", "escape", "reference"]);
parser.validateLink = (address) => /^https?:\/\//i.test(address);

export function renderMarkdown(target: HTMLElement, text: string): void {
  target.innerHTML = parser.render(text);
  for (const link of target.querySelectorAll("a")) link.title = link.href;
}
