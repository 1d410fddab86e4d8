import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'completions', examples: ['valox completions'], run: () => notBuilt() });
