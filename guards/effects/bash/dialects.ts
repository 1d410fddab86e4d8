// zsh and fish, respelt as bash that runs the same commands. Only what the guards see has to survive.
import { UNKNOWN } from '../model.ts';

export type Dialect = 'zsh' | 'fish';

type Respelling = [RegExp, string];

const ZSH: Respelling[] = [
  [/\$\{\([^)]{0,40}\)/g, '${'],
  [/(?<=\s)=\(/g, '<('],
  // Qualifiers and alternatives of a glob, as in `*.ts(.)`, choose some of its files.
  [/(?<=[*/])\((?!\))[^()\s]{1,40}\)/g, UNKNOWN],
  [/(?<=[*?][^\s()]{0,60}[\w\]])\((?!\))[^()\s]{1,40}\)/g, ''],
  [/&[!|]/g, '&'],
  [/\bfor (\w+) \(([^()]{0,400})\) ?(?!;? ?do\b)(\{[^{}]{0,2000}\}|[^;\n]{1,2000})/g, 'for $1 in $2; do $3; done'],
  [/\bfor (\w+) \(([^()]{0,400})\);?/g, 'for $1 in $2;'],
  [/\bforeach (\w+) \(([^()]{0,400})\);?([^]{0,2000}?)\bend\b/g, 'for $1 in $2; do $3 done'],
  [/\brepeat \S{1,40} do\b/g, 'while :; do'],
  [/\} always \{/g, '}; {'],
  [/(^|[;\n] ?)(\(\)|function) ?\{/g, '$1{'],
  [/(?<=[^;&\s]) \}(?=$|[\s;)|&])/g, '; }'],
];

const STATEMENT_START = String.raw`(?<=^|[;\n|&(])[ \t]{0,40}`;

const FISH: Respelling[] = [
  [new RegExp(`${STATEMENT_START}((and|or|not|if|else|while|begin)\\b[ \\t]*)+`, 'g'), ' : ; '],
  [new RegExp(`${STATEMENT_START}(end|function|switch|case)\\b`, 'g'), ' :'],
  [
    new RegExp(`${STATEMENT_START}(?:for (\\w+) in|set (?:-\\w+ )*(\\w+)) ([^;\\n]{0,400})`, 'g'),
    ' for $1$2 in $3; do :; done',
  ],
  [/(?<![$\\])\(/g, '$('],
];

export function respellAsBash(text: string, dialect: Dialect): string {
  return (dialect === 'zsh' ? ZSH : FISH).reduce((code, [form, asBash]) => code.replace(form, asBash), text);
}

/** The last resort: each stretch between brackets and separators, without its keywords, as a command of its own. */
export function simpleCommands(text: string): string[] {
  return text
    .split(/[;\n()]|&&|\|\||(?<!\S)[{}](?!\S)/)
    .map((piece) => piece.replace(/^\s*((if|then|elif|else|while|until|do|coproc|repeat \S+)\s+)*/, ''));
}
