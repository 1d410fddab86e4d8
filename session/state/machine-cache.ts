// The parsers for the machine layer's files are slow to load, so what they make of them is kept until the files change.
import { join } from 'node:path';
import type { LayeredFile } from '../../core/sources/model.ts';
import { readBytes, readState, writeJson } from '../../host/files.ts';
import { BUILD } from '../../host/self.ts';
import type { HookContext } from '../call/context.ts';
import { safeName } from '../../core/safe-name.ts';
import { quietly } from '../../core/quietly.ts';

/** `name` is a path in the layer, looked for at its top and in the project's folder. Undefined when neither has it. */
export async function fromMachineLayer<T>(
  { computer, wired }: Pick<HookContext, 'computer' | 'wired'>,
  name: string,
  dependsOn: unknown,
  compile: (files: LayeredFile[]) => Promise<T>,
): Promise<T | undefined> {
  const files = ['', ...(wired ? [`projects/${wired.project}`] : [])].flatMap((folder) => {
    const origin = { layer: 'machine', path: join(computer.valoxHome, 'machine', folder, name) } as const;
    const bytes = readBytes(origin.path);
    return bytes ? [{ path: name, bytes, executable: false, origin }] : [];
  });
  if (files.length === 0) return undefined;
  const key = JSON.stringify([dependsOn, files.map(({ origin, bytes }) => [origin.path, bytes.toString('latin1')])]);
  const stem = `${name.replace(/\W.*/, '')}-${safeName(wired?.project ?? '_')}-${BUILD.id}`;
  const path = join(computer.valoxHome, 'cache', `${stem}.json`);
  const cached = readState<{ key: string; value: T } | null>(path);
  if (cached?.key === key) return cached.value;
  const value = await compile(files);
  quietly(() => writeJson(path, { key, value }, 0o600));
  return value;
}
