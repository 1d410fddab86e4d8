import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'check', examples: ['valox check'], run: () => notBuilt() });
