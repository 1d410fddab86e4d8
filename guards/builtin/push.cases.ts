import { bash, cmd, mcp, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      git push origin feature/cart
      git -C packages/api push
      git push origin --tags
      git push origin --delete old-branch
      npm publish
      docker push registry.example.com/shop:1
      gh pr merge 12 --squash
    `,
    ...powershell`
      git push --set-upstream origin feature/cart
    `,
    ...cmd`
      git push
    `,
    mcp('github', 'push_files', { branch: 'feature/cart' }),
  ],
  passes: [
    ...bash`
      git stash push -u
      git push -n
      npm publish --dry-run
      git config push.autoSetupRemote true
      pushd src && ls && popd
    `,
    ...powershell`
      Push-Location src
    `,
    ...cmd`
      pushd src
    `,
  ],
} satisfies GuardTable;
