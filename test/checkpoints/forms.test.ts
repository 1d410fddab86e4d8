// Each command really runs, in a scratch repo, and the undo must give back every byte and mode.
import { expect, it } from 'vitest';
import { HAS_UNIX_TOOLS } from '../support/abilities.ts';
import { createScene } from './scene.ts';

const PURGE = 'git reflog expire --expire=now --all && git gc -q --prune=now';
const MANY = 'mkdir many && for n in $(seq 520); do echo $n > many/$n.js; done && git add many && git commit -qm Many';

/** Git Bash copies where it is asked to link, and Windows has no such modes or names. */
const UNIX_FILES = [
  ['rm link; echo x > other', { first: 'ln -s a.txt link && ln -s src/b.js other' }],
  ['rm -r src', { first: `chmod 600 src/b.js && echo x > 'src/-a\n"b'` }],
];

it
  .runIf(HAS_UNIX_TOOLS)
  .each([
    ['rm -r src a.txt'],
    ['cd src && rm "[id] é (x).tsx" *.sh'],
    ['mv a.txt src/b.js'],
    ['cp a.txt src', { first: 'echo other > src/a.txt' }],
    ['echo x > a.txt; : > src/new.sh; truncate -s 0 clean.txt'],
    ["sed -i 's/two/2/' src/*.js"],
    ["find . -name '*.sh' -delete"],
    ['cat list.txt | xargs rm'],
    ['name=$(cat list.txt); echo x > "$name"'],
    [`node -e "const fs = require('fs'); fs.rmSync(fs.readFileSync('list.txt', 'utf8'))"`],
    ...(process.platform === 'win32' ? [] : UNIX_FILES),
    ['Remove-Item -Recurse src; Set-Content a.txt x', { shell: 'powershell', does: 'rm -r src; echo x > a.txt' }],
    ['del /q a.txt & rmdir /s /q src', { shell: 'cmd', does: 'rm -r a.txt src' }],
    ['sh clean.sh', { first: 'echo rm a.txt > clean.sh' }],
    ['git checkout -- .'],
    ['git -C src restore b.js'],
    ['git checkout HEAD~1 clean.txt', { first: 'echo x > clean.txt && git commit -qm More clean.txt' }],
    [`git reset -q --hard && git clean -fd && ${PURGE}`],
    ['git stash -u && git stash drop'],
    ['rm -r many', { first: `${MANY} && echo mine > many/7.js` }],
    [`git reset -q --hard HEAD~1 && ${PURGE}`, { first: MANY }],
    ['rm -r src; echo x > a.txt', { ends: false }],
    ['git reset -q --hard', { ends: false }],
    ['rm -r many', { first: MANY, ends: false }],
  ])('%s is undone (%$)', (command, { first, ...how } = {}) => {
  const { sh, call, undo, disk } = createScene();
  if (first) sh(first);
  const before = disk();
  call(command, how);
  const after = disk();
  expect(after).not.toEqual(before);
  expect(undo().codes.filter((code) => code !== 'undo-overwrote')).toEqual([]);
  expect(disk()).toEqual(before);
  undo();
  expect(disk()).toEqual(after);
});

it.runIf(HAS_UNIX_TOOLS).each([
  ['git reset -q --hard', 'git add a.txt && echo later > a.txt', 'show :a.txt'],
  ['git stash clear', 'git stash -q -- a.txt && git stash -qu', 'log -g --format=%H%gs --stat refs/stash'],
  ['git branch -D side', 'git switch -qc side && git commit -qam Side && git switch -q main', 'show side'],
])('%s gives back what only git held', (command, first, question) => {
  const { repo, sh, call, undo } = createScene();
  const answer = () => repo.tryGit(...question.split(' ')).stdout;
  sh(first);
  const before = answer();
  call(command);
  sh(PURGE);
  const after = answer();
  expect(after).not.toBe(before);
  expect(undo().codes).toEqual([]);
  expect(answer()).toBe(before);
  undo();
  expect(answer()).toBe(after);
});

it
  .runIf(HAS_UNIX_TOOLS)
  .each([
    'echo x > fresh.txt',
    'echo x >> a.txt',
    'rm -f absent',
    'git checkout -q main',
    'git stash -q',
    'rm -f *.none',
  ])('%s destroys nothing, and leaves no checkpoint', (command) => {
  const { call, undo } = createScene();
  call(command);
  expect(undo({ list: true }).checkpoints).toEqual([]);
});
