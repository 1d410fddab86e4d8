import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'promote', examples: ['valox promote'], run: () => notBuilt() });
