import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'install', examples: ['valox install'], run: () => notBuilt() });
