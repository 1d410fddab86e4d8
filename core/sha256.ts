/** In hex. node:crypto is loaded at the first hash, since most hook calls need none. */
export function sha256(content: string | Uint8Array): string {
  return process.getBuiltinModule('node:crypto').hash('sha256', content);
}
