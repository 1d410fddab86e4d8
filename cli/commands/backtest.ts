import { notBuilt } from '../../core/not-built.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({ summary: 'backtest', examples: ['valox backtest'], run: () => notBuilt() });
