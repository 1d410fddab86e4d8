import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'list', examples: ['valox list'], run: () => notBuilt() });
