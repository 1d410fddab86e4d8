import type { CommandGroup } from '../command.ts';
import { add } from './pack/add.ts';
import { list } from './pack/list.ts';
import { remove } from './pack/remove.ts';
import { update } from './pack/update.ts';

export default {
  summary: 'Follow skills, a plugin or a platform from another git repo',
  commands: { add, update, list, remove },
} satisfies CommandGroup;
