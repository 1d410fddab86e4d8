import { printable } from '../../../core/text.ts';

/** Text that is already HTML. Only the `html` tag makes it, so nothing reaches the page unescaped. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Content = Markup | string | number | false | undefined | readonly Content[];

function toHtml(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(toHtml).join('');
  if (content === false || content === undefined) return '';
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(strings: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(strings.reduce((source, piece, position) => source + toHtml(values[position - 1]) + piece));
}
