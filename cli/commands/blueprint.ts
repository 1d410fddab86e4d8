import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'blueprint', examples: ['valox blueprint'], run: () => notBuilt() });
