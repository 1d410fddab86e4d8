import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'doctor', examples: ['valox doctor'], run: () => notBuilt() });
