import { expect, test } from 'vitest';
import { parseGit, parseOptions, parseParameters, parseSwitches } from '../../guards/effects/options.ts';
import { effectsIn, POSIX, rows } from './describe.ts';

const runs = (shell, command) => effectsIn(shell, command).filter(({ kind }) => kind === 'run');
const runOf = (program, shell, command) => runs(shell, command).find((run) => run.program === program);

test('a run has its wrappers, environment and folder', () => {
  expect(runOf('git', 'bash', 'export A=1; cd src; B=2 sudo env C=3 /usr/bin/git -C .. push "$A"')).toMatchObject({
    args: ['-C', '..', 'push', '1'],
    env: { A: '1', B: '2', C: '3' },
    cwd: '/home/dev/project',
    path: '/usr/bin/git',
    via: ['sudo', 'env'],
  });
  expect(runOf('b', 'bash', 'A=1 a; b; export C=1').env).toEqual({});
  expect(runOf('git', 'powershell', '$env:husky = 0; git commit').env).toEqual({ HUSKY: '0' });
  expect(runOf('git', 'cmd', 'set HUSKY=0 && git commit').env).toEqual({ HUSKY: '0' });
});

test.each([
  ['bash', 'python3.12 -u -m pip install x', 'pip install x'],
  ['bash', 'pnpm dlx @scope/tool@2 -- a', 'tool a'],
  ['bash', 'docker compose exec -T -u me db psql -c x', 'psql -c x'],
  ['powershell', '& "C:\\Program Files\\Git\\GIT.EXE" add a,b', 'git add a,b'],
  ['powershell', '$f = "a", "b"; git add $f', 'git add a b'],
  ['powershell', 'sp -Path:"a" -Value $true', 'set-itemproperty -Path:a -Value true'],
  ['powershell', 'sc stop WinDefend', 'sc stop WinDefend'],
  ['powershell', 'git --% log "a b" $x', 'git log a b $x'],

  ['bash', 'K=v', 'set K=v'],
  ['powershell', '$env:K = "v"', 'set-variable env:K v'],
  ['powershell', 'irm a -Headers @{ K = "v" }', 'invoke-restmethod a -Headers @{k=v}'],
  ['cmd', '"C:\\a b\\npm.cmd" i "x y"', 'npm i x y'],
])('%s: %s', (shell, command, expected) => {
  const { program, args } = runs(shell, command).at(-1);
  expect([program, ...args].join(' ')).toBe(expected);
});

test('literal text is followed into a program and a file', () => {
  expect(runOf('psql', 'bash', 't=a; cat <<E | sudo psql\nDROP TABLE $t;\nE').stdin).toBe('DROP TABLE a;\n');
  expect(runOf('psql', 'powershell', '"DROP TABLE a" | psql').stdin).toBe('DROP TABLE a');
  expect(effectsIn('bash', "sed -i 's/it(/it.skip(/' a").at(-1)).toMatchObject({ removed: 'it(', added: 'it.skip(' });
  expect(effectsIn('bash', 'echo a b >> f').at(-1)).toMatchObject({ added: 'a b\n', by: { program: 'echo' } });
});

test('a run knows where its output goes', () => {
  expect(runOf('gh', 'bash', 'gh auth token | docker login')).toMatchObject({
    output: 'program',
    pipedTo: { program: 'docker' },
  });
  expect(runOf('gh', 'bash', 't=$(sudo gh auth token); echo $t').output).toBe('transcript');
});

test.each([
  ['bash', 'env | grep A'],
  ['bash', 'export -p | grep A'],
  ['powershell', 'gci env: | grep A'],
  ['cmd', 'set | grep A'],
])('%s: the dump in %s belongs to its run', (shell, command) => {
  expect(effectsIn(shell, command)[1]).toMatchObject({ name: '*', step: 0, by: { pipedTo: { program: 'grep' } } });
});

test('only a wrapper shares its step', () => {
  const effects = effectsIn('bash', 'sudo a $X; b | c $(d); sh -c "e; f > g"');
  const steps = effects.map(({ program, kind, step }) => `${program ?? kind}${step}`);
  expect(steps.join(' ')).toBe('variable0 sudo0 a0 b1 d2 c3 sh4 e5 f6 write6');
});

test('the caller can name folders that variables stand for', () => {
  const place = { ...POSIX, variables: { VALOX_HOME: '/v' } };
  expect(effectsIn('bash', 'rm $VALOX_HOME/a', place).at(-1).path).toBe('/v/a');
});

const STATUS = {
  bash: rows`
    cd a && timeout 9 npm test > log 2>&1 && echo ok ==> yes
    set -o pipefail; npm test | tail ==> yes
    set -e; npm test; echo ok ==> yes
    (bash -c 'npm test') ==> yes
    npm test || exit 1; echo ok ==> yes
    npm test; exit $? ==> yes
    a || b && npm test ==> yes
    cd a || exit; npm test ==> yes
    npm test | tail ==> no
    npm test || true ==> no
    npm test; echo $? ==> no
    true || npm test ==> no
    npm test & ==> no
    ! npm test ==> no
    echo $(npm test) ==> no
    if npm test; then a; fi ==> no
    set -e; npm test && a; b ==> no
    set -o pipefail; bash -c 'npm test | tail' ==> no
    exit 0; npm test ==> no
    exit; npm test ==> no
    a && exit; npm test ==> no
  `,
  powershell: rows`
    cd a; npm test ==> yes
    npm test && echo ok ==> yes
    npm test; exit $LASTEXITCODE ==> yes
    npm test | select -Last 5 ==> no
    npm test; echo ok ==> no
    npm test || echo bad ==> no
  `,
  cmd: rows`
    cd a & npm test && echo ok ==> yes
    npm test & echo ok ==> no
    npm test | more ==> no
    npm test || echo bad ==> no
  `,
};

test.each(Object.entries(STATUS).flatMap(([shell, table]) => table.map((row) => [shell, ...row])))(
  'in %s, does npm decide the status of %s',
  (shell, command, expected) => expect(runOf('npm', shell, command).decidesStatus).toBe(expected === 'yes'),
);

test('Unix options', () => {
  const options = parseOptions(
    ['-am', '-n', '--no-ver', '--force', '--x=1', 'a', '--', '-f'],
    '-m= --no-verify --force --force-with-lease',
  );
  expect(options.given.map(({ name }) => name)).toEqual(['-a', '-m', '--no-verify', '--force', '--x']);
  expect(options.value('-m')).toBe('-n');
  expect(options).toMatchObject({ operands: ['a', '-f'], afterDashes: ['-f'] });
});

test('git options', () => {
  const git = parseGit(['-C', 'a', '--no-pager', '-c', 'alias.p=push -f', 'p', 'origin']);
  expect(git).toMatchObject({ subcommand: 'push', args: ['-f', 'origin'] });
});

test('PowerShell parameters and cmd switches', () => {
  const parameters = parseParameters(['-rec', '-Force:false', '-pa:a', '-ea', 'Stop', 'b'], '-Path= -Recurse -Force');
  expect([parameters.has('-Recurse'), parameters.has('-Force'), parameters.value('-Path')]).toEqual([true, false, 'a']);
  expect(parameters.operands).toEqual(['b']);
  const switches = parseSwitches(['/S/Q', '/TN', 'a', '/c:x', 'b'], '/tn=');
  expect([switches.has('/q'), switches.value('/tn'), switches.value('/c'), switches.operands]).toEqual([
    true,
    'a',
    'x',
    ['b'],
  ]);
});
