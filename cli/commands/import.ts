import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'import', examples: ['valox import'], run: () => notBuilt() });
