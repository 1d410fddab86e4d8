import type { Os } from '../../core/computer.ts';
import { rehearse } from './rehearsal.ts';

const CALLS = [
  ['Bash', { command: 'cd "$PWD/src" && git status --short; grep -rn "a" . 2>&1 | tail -n 5 > $(pwd)/a.txt' }],
  ['Bash', { command: "A=1 npm test -- -t 'a'; cat <<EOF\n$A\nEOF\nfor a in *; do ls -l $a; done; git commit -m a" }],
  ['PowerShell', { command: 'Get-ChildItem -Recurse "$env:TEMP" | Select-Object -First 5; git diff' }],
  ['Read', { file_path: 'a.ts' }],
  ['Edit', { file_path: 'a.test.ts', old_string: 'a', new_string: 'b' }],
] as const;

/** Judges a few everyday calls, with no effect, so that the code they need is compiled before it is cached. */
export function warmUp(os: Os): Promise<unknown> {
  const calls = CALLS.filter(([tool]) => os === 'windows' || tool !== 'PowerShell').map(([tool, input]) => {
    const shell = tool === 'PowerShell' ? ('powershell' as const) : undefined;
    const payload = JSON.stringify({ cwd: shell ? 'C:\\a' : '/a', tool_name: tool, tool_input: input });
    return { args: ['pre-tool'], payload, row: { shell } };
  });
  return rehearse({ policy: { version: 1 }, calls });
}
