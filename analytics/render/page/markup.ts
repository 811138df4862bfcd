import { printable } from "../../../hook/printable.ts";

/** HTML that is safe to put in a page as it is. */
export class Markup {
  constructor(readonly source: string) {}
}

type Content = Markup | string | number | false | Content[];

/** A template in which every string is text, in an element or a quoted attribute. Only `Markup` passes unescaped. */
export function markup(template: TemplateStringsArray, ...contents: Content[]): Markup {
  const literals = template.map((literal) => literal.replace(/\n\s*/g, "\n"));
  return new Markup(String.raw({ raw: literals }, ...contents.map(sourceOf)));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  return content === false ? "" : printable(String(content)).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
