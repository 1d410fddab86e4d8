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

const fish = (all: Completions): string => `function __valox_words
  switch "$argv"
${all.map(([path, words]) => `    case '${path}'; string split -- ' ' '${words.join(' ')}'`).join('\n')}
    case '*'; return 1
  end
end
function __valox_complete
  set -l typed
  for word in (commandline -opc)[2..-1]
    if __valox_words $typed $word >/dev/null; set -a typed $word; end
  end
  if string match -q -- '-*' (commandline -ct)
    __valox_words $typed
  else
    __valox_words $typed | string match -v -- '-*'; or __fish_complete_path (commandline -ct)
  end
end
complete -c valox -f -a '(__valox_complete)'`;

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

export const COMPLETION_SCRIPTS = { bash, zsh, fish, powershell };
