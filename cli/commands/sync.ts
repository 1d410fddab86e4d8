import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'sync', examples: ['valox sync'], run: () => notBuilt() });
