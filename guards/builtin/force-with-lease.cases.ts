import { asked, bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      git push --force-with-lease
      git push --force-with-lease=feature/cart:abc123 --force-if-includes origin feature/cart
    `,
    ...powershell`
      git.exe push origin feature/cart --force-with-lease
    `,
    ...cmd`
      git push --force-with-lease origin HEAD
    `,
  ],
  passes: [
    ...bash`
      git log --grep=--force-with-lease
      git push --force-with-lease --dry-run
    `,
    ...asked(
      ...bash`
      git push origin feature/cart
    `,
    ),
  ],
} satisfies GuardTable;
