import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'log', examples: ['valox log'], run: () => notBuilt() });
