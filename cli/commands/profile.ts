import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'profile', examples: ['valox profile'], run: () => notBuilt() });
