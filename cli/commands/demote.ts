import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'demote', examples: ['valox demote'], run: () => notBuilt() });
