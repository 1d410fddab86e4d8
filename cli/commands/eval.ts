import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'eval', examples: ['valox eval'], run: () => notBuilt() });
