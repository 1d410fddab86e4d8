import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'update', examples: ['valox update'], run: () => notBuilt() });
