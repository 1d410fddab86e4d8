import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'verdict', examples: ['valox verdict'], run: () => notBuilt() });
