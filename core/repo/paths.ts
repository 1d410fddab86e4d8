/** Whether a forward-slash path from a repo's root stays in its work tree. */
export function isInsideRepo(path: string): boolean {
  return path !== '' && !/^\/|[:\\]|(^|\/)(\.\.|\.git)(\/|$)/i.test(path);
}
