import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'score', examples: ['valox score'], run: () => notBuilt() });
