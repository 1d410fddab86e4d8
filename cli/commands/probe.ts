import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'probe', examples: ['valox probe'], run: () => notBuilt() });
