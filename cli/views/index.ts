// The entry of the views' own bundle: see load.ts.
export { askAboutDrift } from './drift-picker.tsx';
export { showFleetTable } from './fleet-table.ts';
export { showProgress } from './progress.tsx';
