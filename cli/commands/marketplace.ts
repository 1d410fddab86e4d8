import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'marketplace', examples: ['valox marketplace'], run: () => notBuilt() });
