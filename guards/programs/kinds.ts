// What a program does beyond the file effects that its command line shows.
import type { Run } from '../effects/model.ts';
import { parseGit, parseOptions } from '../effects/options.ts';
import { baseName } from '../effects/paths.ts';
import { isScriptRunner, runWords } from './words.ts';

/**
 * `setup` only prepares the shell; `plain` does no more than its effects say; `check` tests, lints or builds;
 * `script` runs code whose name and text show no change; `change` is known to alter the project.
 */
export type ProgramKind = 'setup' | 'plain' | 'check' | 'script' | 'change' | 'unknown';

export function isListed(word: string | undefined, list: string): boolean {
  return word !== undefined && word !== '' && !word.includes(' ') && ` ${list} `.includes(` ${word} `);
}

const SETUP =
  'cd pushd popd set-location push-location pop-location export set set-variable unset setlocal endlocal shopt source . activate : echo printf write-output write-host out-null';
const PLAIN =
  'ls dir cat type head tail less more grep egrep fgrep rg ag ack findstr find fd tree wc sort uniq cut tr nl tac rev paste join comm column fold seq diff cmp fc stat file du df pwd which where whereis command basename dirname realpath readlink date uname hostname whoami id ps pgrep lsof sleep wait true false test [ [[ exit read local declare expr bc jq yq sed awk gawk xxd od hexdump strings base64 md5sum sha1sum sha256sum shasum cksum printenv env cloc bat cp mv rm mkdir rmdir touch tee ln chmod gc gci sls';
const PLAIN_CMDLETS =
  /^(get|select|test|measure|format|sort|where|foreach|compare|resolve|split|join|convertto|convertfrom|group|write)-|^(out-string|start-sleep)$/;
const CHECKERS =
  'pytest py.test unittest doctest tox nox nose2 jest vitest mocha ava tap jasmine karma playwright cypress bats rspec phpunit pest ctest invoke-pester tsc vue-tsc tsgo eslint oxlint stylelint biome ruff flake8 pylint mypy pyright bandit py_compile compileall coverage c8 nyc shellcheck actionlint hadolint yamllint markdownlint rubocop phpstan psalm golangci-lint staticcheck';
const FORMATTERS = 'prettier black isort oxfmt rustfmt autopep8 yapf gofmt goimports clang-format php-cs-fixer';
const TASK_RUNNERS =
  'make just task rake gradle gradlew mvn mvnw cargo go dotnet mix composer swift deno flutter dart bazel sbt turbo nx terraform pip uv poetry bundle gem valox';
/** These say nothing themselves: the task's name comes next. */
const STARTS_A_TASK = /^((turbo|nx|composer) run|nx (run-many|affected)|composer run-script|deno task)$/;
const INTERPRETERS = 'node python ruby perl php tsx ts-node pwsh powershell sh bash zsh';

const GIT_READS =
  'status diff log show blame annotate grep ls-files ls-tree ls-remote cat-file rev-parse rev-list merge-base describe shortlog show-ref show-branch for-each-ref name-rev diff-tree diff-index diff-files range-diff cherry check-ignore check-attr count-objects whatchanged version help var fsck verify-commit';
const GIT_LISTINGS: Readonly<Record<string, string>> = {
  stash: 'list show',
  worktree: 'list',
  submodule: 'status',
  remote: 'show get-url',
  reflog: 'show HEAD',
  config: 'get list',
};

const CHECK_NAME =
  /(^|[^a-z])(tests?|spec|check|checks|typecheck|types|tsc|lint|verify|validate|vet|clippy|analy[sz]e|audit|build|compile|e2e|ci|coverage|bench|smoke|nextest)([^a-z]|$)/i;
const CHANGE_NAME =
  /(^|[^a-z])(fix|write|format|fmt|install|uninstall|add|remove|update|upgrade|clean|migrate|makemigrations|seed|generate|codegen|deploy|release|publish|bump|setup|init|sync|undo|tidy|apply|destroy)([^a-z]|$)/i;
const REWRITING_OPTION =
  /^--(fix|write|apply|in-place|autocorrect|auto-correct|updateSnapshot|update-snapshots?|snapshot-update|update|bless)(?![a-z]|=false|-dry-run)/i;
const WRITING_CODE =
  /\b(writeFile|appendFile|createWriteStream|copyFile|unlink|rmdir|rmtree|mkdir|makedirs|rename|truncate|rmSync|cpSync|write_text|write_bytes|file_put_contents|shutil|FileUtils|File\.write|os\.(remove|system|replace)|subprocess|child_process)|\.(rm|touch)\(|\bopen(Sync)?\s*\([^)]{0,300},\s*(mode\s*=\s*)?['"](?:[wax][bt+]*|r[bt]?\+|>[^'"]*)['"]/;

function gitOnlyReads(args: readonly string[]): boolean {
  const { subcommand, args: rest } = parseGit(args);
  const options = parseOptions(rest, '--contains= --merged? --no-merged? --sort= --format= --points-at=');
  const [first] = options.operands;
  if (subcommand === '' || isListed(subcommand, GIT_READS)) return !options.has('--output');
  if (subcommand === 'branch' || subcommand === 'tag') {
    return options.has('-l', '--list', '--merged', '--no-merged') || (!first && !options.has('-u', '--unset-upstream'));
  }
  if (subcommand === 'apply') return options.has('--check', '--stat') && !options.has('--apply');
  if (subcommand === 'config' && options.operands.length === 1 && first!.includes('.')) return !options.has('--unset');
  const listings = Object.hasOwn(GIT_LISTINGS, subcommand) ? GIT_LISTINGS[subcommand] : undefined;
  return listings !== undefined && (first === undefined ? subcommand !== 'stash' : isListed(first, listings));
}

function taskKind(program: string, task: string, checksOnly: boolean): ProgramKind {
  if (isListed(task, 'ls list show view info why outdated tree freeze env metadata doc')) return 'plain';
  if (isScriptRunner(program) && isListed(task, 'i ci un rm up link version')) return 'change';
  if (task === 'version' && program === 'go') return 'plain';
  if (CHANGE_NAME.test(task) || task === 'get') return checksOnly || /[:_-]check$/.test(task) ? 'check' : 'change';
  if (CHECK_NAME.test(task) || (task === '' && program === 'make')) return 'check';
  if (task === '' && program === 'yarn') return 'change';
  return task === 'run' || /\.[cm]?[jt]s$/.test(task) ? 'script' : 'unknown';
}

function scriptKind(path: string): ProgramKind {
  const name = baseName(path);
  if (/^(test|check)[_.-]|[_.-](test|spec)\./i.test(name)) return 'check';
  if (CHANGE_NAME.test(name)) return 'change';
  return CHECK_NAME.test(name) ? 'check' : 'script';
}

function interpreterKind({ args, stdin }: Run): ProgramKind {
  if (args.includes('--test')) return 'check';
  const inline = args.findIndex((arg) => /^(-[a-z]{0,2}[cepr]|--eval|--print)$/.test(arg));
  const [script, task = ''] = args.filter((arg) => arg[0] !== '-');
  if (inline < 0 && script !== undefined)
    return CHANGE_NAME.test(task) && !/[./]/.test(task) ? 'change' : scriptKind(script);
  return WRITING_CODE.test(`${args.join(' ')} ${stdin ?? ''}`) ? 'change' : 'script';
}

export function programKind(run: Run): ProgramKind {
  const { program, args } = run;
  if (isListed(program, SETUP)) return 'setup';
  if (program === 'git') return gitOnlyReads(args) ? 'plain' : 'change';
  if ((isListed(program, PLAIN) && !(program === 'test' && run.path)) || PLAIN_CMDLETS.test(program)) return 'plain';
  if (args.length === 1 && isListed(args[0], '--version --help')) return 'plain';
  if (program === 'gh' || program === 'glab')
    return isListed(args[1], 'view list diff checks status') ? 'plain' : 'unknown';
  if (program === 'patch') return args.includes('--dry-run') ? 'plain' : 'change';
  if (args.some((arg) => REWRITING_OPTION.test(arg))) return 'change';

  const checksOnly = args.some((arg) =>
    /^(--check(-only|-formatted)?|--diff|--dry-run|--list-different|--verify-no-changes|-check)$/.test(arg),
  );
  const operands = runWords(run)
    .slice(1)
    .filter((word) => !/^[-+]/.test(word) && !word.includes('='));
  const [task = ''] = operands;
  const updatesSnapshots =
    args.includes('-u') && (isScriptRunner(program) || isListed(program, 'jest vitest playwright'));
  if (updatesSnapshots || (program === 'rubocop' && args.some((arg) => /^-a$/i.test(arg)))) return 'change';
  if (isListed(program, FORMATTERS)) {
    const printsOnly =
      isListed(program, 'prettier gofmt goimports clang-format') && !args.some((arg) => /^-[wi]$/.test(arg));
    return checksOnly || printsOnly ? 'check' : 'change';
  }
  if (isListed(program, CHECKERS)) return isListed(task, 'format install init') && !checksOnly ? 'change' : 'check';
  if (STARTS_A_TASK.test(`${program} ${task}`)) {
    const kind = taskKind(program, operands.slice(1).join(' '), checksOnly);
    return kind === 'unknown' ? 'script' : kind;
  }
  if (isScriptRunner(program) || isListed(program, TASK_RUNNERS)) {
    const tasks =
      isListed(program, 'make mvn mvnw gradle gradlew') || task === 'mod'
        ? operands.filter((word) => word !== 'clean' || operands.length === 1).join(' ')
        : task;
    return taskKind(program, tasks, checksOnly);
  }
  if (isListed(program, INTERPRETERS)) return interpreterKind(run);
  return run.path !== undefined && !/\/s?bin\//.test(run.path.replace(run.cwd, '.').replace(/^\.\/.*/, ''))
    ? scriptKind(run.path)
    : 'unknown';
}
