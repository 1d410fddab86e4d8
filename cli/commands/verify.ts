import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'verify', examples: ['valox verify'], run: () => notBuilt() });
