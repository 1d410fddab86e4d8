import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'guard', examples: ['valox guard'], run: () => notBuilt() });
