import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'lint', examples: ['valox lint'], run: () => notBuilt() });
