import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'fleet', examples: ['valox fleet'], run: () => notBuilt() });
