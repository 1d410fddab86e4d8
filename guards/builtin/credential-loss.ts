import type { Delete, Effect, Write } from '../effects/model.ts';
import { baseName, resolvePath } from '../effects/paths.ts';
import { changesFiles } from './support/areas.ts';
import { hasOption, matchesCommandTable, named } from './support/commands.ts';
import { isDisposable, madeByAgent } from './support/disposable.ts';
import { defineGuard, earlier, others, type Scene } from './support/guard.ts';
import { inProject, shown } from './support/places.ts';
import { isSecretFile, TEMPLATE } from './support/secret-names.ts';
import { isGlob } from './support/wildcard.ts';

const DELETES_KEYS = [
  'gpg|gpg2 --delete-secret-*',
  'security delete-keychain',
  'keytool -delete',
  'dotnet user-secrets clear',
  'pass|gopass rm|remove|delete',
];

const SPARE_COPY = /[._-](bak|backup|old|orig|save|te?mp|new|copy)\d*$/i;

/** Whether it is the only copy of a credential, as far as can be told. */
function isIrreplaceable(effect: Write | Delete, scene: Scene): boolean {
  const { path } = effect;
  const isStore = effect.kind === 'delete' && effect.recursive && /\/\.?secrets(\/\*)?$/i.test(path);
  if (!(isStore || isSecretFile(path, scene)) || SPARE_COPY.test(path) || isDisposable(path, scene)) return false;
  const copiesIt = (step: Effect): boolean => step.kind === 'write' && step.from === path;
  if (earlier(effect, scene).some(copiesIt) || madeByAgent(path, effect, scene)) return false;
  const spare = scene.disk?.readText(`${path}.bak`);
  if (spare !== undefined && spare === scene.disk?.readText(path)) return false;
  return isGlob(path) || isStore || !scene.git?.isCommitted(path);
}

/** The new content is made from the old one, as in `grep -v X .env > .env.new && mv .env.new .env`. */
function keepsContent(write: Write, scene: Scene): boolean {
  if (write.from !== undefined && SPARE_COPY.test(write.from)) return true;
  // A shell empties the file before the command that it redirects has read it.
  return earlier(write, scene).some(
    (read) => read.kind === 'read' && read.path === write.path && read.to === 'file' && read.step < write.step,
  );
}

/** Whether there is something at the path to overwrite. With no disk to ask, a step that sets a project up has nothing. */
function findsOldFile(write: Write, scene: Scene): boolean {
  const { path, by, from } = write;
  if (by && /^(cp|mv)$/.test(by.program) && hasOption(by, '-n|-i|--no-clobber|--interactive')) return false;
  if (by?.shell === 'powershell' && hasOption(by, '-noclobber')) return false;
  const testsForIt = (step: Effect): boolean =>
    step.kind === 'run' &&
    /^(test|\[|test-path)$/.test(step.program) &&
    step.args.some((arg) => resolvePath(arg, scene.place, step.cwd) === path);
  if (others(scene).some(testsForIt)) return false;
  if (scene.disk) return Boolean(scene.disk.readText(path)?.trim());
  return (
    !inProject(path, scene) || (by !== undefined && !TEMPLATE.test(baseName(from ?? '')) && /env/i.test(baseName(path)))
  );
}

/** ssh-keygen asks before it overwrites a key, unless it is given the answer. */
const answersKeygen = ({ by }: Write, scene: Scene): boolean =>
  by?.program === 'ssh-keygen' &&
  (/^y/i.test(by.stdin ?? '') || others(scene).some((run) => run.kind === 'run' && run.program === 'yes'));

export default defineGuard({
  id: 'credential-loss',
  standard: 'ask',
  rank: 166,
  area: changesFiles,
  advice: 'Git does not hold it. Change only the lines that you mean, or first copy it to the same name plus `.bak`.',
  delete: (effect, scene) =>
    effect.movedTo === undefined &&
    isIrreplaceable(effect, scene) &&
    `deletes the credentials in ${shown(effect.path, scene)}`,
  write: (write, scene) =>
    (write.how === 'replace' || answersKeygen(write, scene)) &&
    isIrreplaceable(write, scene) &&
    findsOldFile(write, scene) &&
    !keepsContent(write, scene) &&
    `overwrites the credentials in ${shown(write.path, scene)}`,
  run: (run) =>
    matchesCommandTable(run, DELETES_KEYS) && {
      offence: `deletes stored keys with ${named(run)}`,
      advice: 'Nothing brings a key back, so check that the user has a copy.',
    },
});
