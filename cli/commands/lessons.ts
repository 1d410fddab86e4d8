import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'lessons', examples: ['valox lessons'], run: () => notBuilt() });
