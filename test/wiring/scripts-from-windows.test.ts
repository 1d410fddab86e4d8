import { expect, it } from 'vitest';
import { createWorld } from '../support/world.ts';

// As bytes, which get no run bit.
const SCRIPT = Buffer.from('#!/bin/sh\r\necho ran\r\n');

it('a script with CRLF, a BOM or no run bit arrives runnable, also through a clone that keeps no run bits', () => {
  const world = createWorld();
  const platform = world.repo('platform', {
    'shared/skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidies up.\n---\nRun tidy.sh.\n',
    'shared/skills/tidy/tidy.sh': SCRIPT,
    'shared/skills/tidy/lib.rs': Buffer.from('#![no_std]\r\n'),
    'shared/scripts/check': SCRIPT,
    'shared/scripts/marked': Buffer.from(`\uFEFF${SCRIPT}`),
    'shared/hooks/hook.sh': SCRIPT,
  });
  const shop = world.repo('shop', { 'README.md': '# Shop\n' });
  shop.git('config', 'core.fileMode', 'false');
  const install = () => expect(shop.valox('install', '--source', platform.path, '--agents', 'claude').status).toBe(0);
  install();
  shop.valox('uninstall');
  expect(shop.git('status', '--porcelain')).toBe('');
  install();
  shop.commit();

  const clone = world.clone(shop, 'clone', '-c', 'core.autocrlf=true');
  const scripts = [
    '.claude/skills/tidy/tidy.sh',
    '.valox/hooks/hook.sh',
    '.valox/scripts/check',
    '.valox/scripts/marked',
  ];
  expect(clone.git('ls-files', '--stage').match(/(?<=^100755.*\t).*/gm)).toEqual(scripts);
  for (const path of scripts) expect(clone.read(path)).toBe('#!/bin/sh\necho ran\n');
  expect(clone.vendored('check').status).toBe(0);
});
