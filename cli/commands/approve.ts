import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'approve', examples: ['valox approve'], run: () => notBuilt() });
