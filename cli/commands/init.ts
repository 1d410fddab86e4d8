import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'init', examples: ['valox init'], run: () => notBuilt() });
