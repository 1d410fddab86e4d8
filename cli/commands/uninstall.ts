import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'uninstall', examples: ['valox uninstall'], run: () => notBuilt() });
