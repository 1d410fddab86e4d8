/** The words that may follow each command path, such as `fleet update`. The empty path is the top level. */
export type Completions = [path: string, words: string[]][];

// Each script follows the typed words for as long as they name a command, and offers files where no word fits.

const bash = (all: Completions): string => `_valox_words() {
  case "$1" in
${all.map(([path, words]) => `    '${path}') echo '${words.join(' ')}' ;;`).join('\n')}
    *) return 1 ;;
  esac
}
_valox() {
  local typed='' word
  for word in "\${COMP_WORDS[@]:1:$((COMP_CWORD - 1))}"; do
    if _valox_words "\${typed:+$typed }$word" >/dev/null; then typed="\${typed:+$typed }$word"; fi
  done
  COMPREPLY=()
  for word in $(_valox_words "$typed"); do
    case "$word" in
      -*) [[ "\${COMP_WORDS[COMP_CWORD]}" == -* ]] || continue ;;
    esac
    if [[ "$word" == "\${COMP_WORDS[COMP_CWORD]}"* ]]; then COMPREPLY+=("$word"); fi
  done
}
complete -o default -F _valox valox`;

const zsh = (all: Completions): string => `autoload -U +X compinit bashcompinit
(( $+functions[compdef] )) || compinit
bashcompinit
${bash(all)}`;

const fish = (all: Completions): string =>
  all
    .flatMap(([path, words]) => {
      const seen = path.split(' ').map((name) => `__fish_seen_subcommand_from ${name}`);
      const when = `complete -c valox -n '${path === '' ? '__fish_use_subcommand' : seen.join('; and ')}'`;
      return words.map((word) => (word.startsWith('--') ? `${when} -l ${word.slice(2)}` : `${when} -f -a ${word}`));
    })
    .join('\n');

const powershell = (all: Completions): string => `Register-ArgumentCompleter -Native -CommandName valox -ScriptBlock {
  param($word, $ast, $cursor)
  $words = @{
${all.map(([path, words]) => `    '${path}' = '${words.join(' ')}'`).join('\n')}
  }
  $typed = ''
  foreach ($element in $ast.CommandElements | Select-Object -Skip 1) {
    $longer = "$typed $element".Trim()
    if ($element.Extent.EndOffset -lt $cursor -and $words.ContainsKey($longer)) { $typed = $longer }
  }
  $words[$typed].Split(' ') | Where-Object { $_.StartsWith($word) -and ($word -or -not $_.StartsWith('-')) }
}`;

export const COMPLETION_SCRIPTS: Record<string, (all: Completions) => string> = { bash, zsh, fish, powershell };
