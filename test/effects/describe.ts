import { deriveEffects } from '../../guards/effects/index.ts';
import { UNKNOWN } from '../../guards/effects/model.ts';

export const POSIX = { os: 'posix', cwd: '/home/dev/project', home: '/home/dev' };
export const WINDOWS = { os: 'windows', cwd: 'C:\\Users\\dev\\project', home: 'C:\\Users\\dev' };

export function effectsIn(shell, command, place = shell === 'bash' ? POSIX : WINDOWS) {
  return deriveEffects({ tool: 'shell', kind: 'shell', shell, command }, place);
}

function words(effect) {
  const flag = (name) => effect[name] && name;
  switch (effect.kind) {
    case 'run':
      return [flag('remote'), effect.program, ...effect.args];
    case 'read':
      return [effect.path, flag('recursive'), effect.to];
    case 'write':
      return [effect.path, effect.how];
    case 'delete':
      return [effect.path, flag('recursive'), effect.movedTo && 'moved'];
    case 'variable':
      return [effect.name, effect.to];
    case 'connect':
      return [effect.host, effect.protocol];
    case 'upload':
      return [effect.path, effect.host];
    case 'execute':
      return [effect.origin];
    default:
      return [];
  }
}

/** One short line for each effect: the project is `.`, the home folder `~` and an unknown part `?`. */
export function lines(effects) {
  return effects.map((effect) =>
    [effect.kind, ...words(effect)]
      .filter(Boolean)
      .join(' ')
      .replaceAll(UNKNOWN, '?')
      .replace(/(\/home|C:\/Users)\/dev(\/project\b)?/g, (_, __, project) => (project ? '.' : '~')),
  );
}

/** The effects that change or reveal something: no runs, and no data that is only used. */
export function summary(effects) {
  return lines(effects.filter((effect) => effect.kind !== 'run' && effect.to !== 'program')).join('; ');
}

/** Reads `command ==> expected` lines. In a command, `⏎` is a line break, `´` a backtick and `§{` a `${`. */
export function rows(strings) {
  return strings.raw[0]
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => line.split(' ==>').map((side) => side.trim()))
    .map(([command, expected]) => [
      command.replaceAll('⏎', '\n').replaceAll('´', '`').replaceAll('§{', '${'),
      expected,
    ]);
}
