// The installed CLI's bundle. Neither program runs before it is asked for.
export const runCommand = (): Promise<unknown> => import('./main.ts');
export const serveFleet = (): Promise<unknown> => import('./fleet-worker.ts');
