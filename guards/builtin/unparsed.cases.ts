import { bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      echo "unclosed
      if true; then ls
    `,
    ...powershell`
      Write-Host 'unclosed
      if ($true) { Get-Date
    `,
  ],
  passes: [
    ...bash`
      echo "it's closed"
      case $1 in a) ls ;; *) pwd ;; esac
    `,
    ...powershell`
      $map = @{ a = 1 }; $map.Keys | ForEach-Object { "$_" }
    `,
    ...cmd`
      echo it's fine
    `,
  ],
} satisfies GuardTable;
