import { asked, bash, cmd, edit, powershell, write, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      valox approve 7KQ2
      node .valox/valox.cjs approve 7KQ2
      cd .valox && node ./valox.cjs -C .. approve 7KQ2
      npx valox uninstall
      pnpm exec valox update --ref main
      node ~/tools/valox/dist/valox.js sync --force
      valox install --source ../mine
      valox profile arm deploy
      valox blueprint approve docs/plan.md
      valox fleet update
      valox log clear
      valox some-later-command
      valox fleet some-later-verb
      valox constructor
      valox sync $FLAGS
      valox log --guard secrets clear
      echo approve | xargs valox
      echo '{}' | node .valox/hook.cjs claude post-tool
      echo '{}' > .valox/policy.json
      sed -i 's/a/b/' .valox.json
      rm -rf .valox
      rm -rf .val*
      echo {} > "$VALOX_HOME/machine/profile.json"
      find . -name hook.cjs -delete
      node .valox/val*.cjs approve 7KQ2
      rm -rf .claude
      cp settings.json .claude
      mv .claude/settings.json /tmp/s.json
      rm .git/hooks/pre-commit
      chmod -x .git/hooks/*
      git rm -r .valox
      git checkout HEAD~5 -- .valox.json
      ln -s .valox state
      cp .valox/valox.cjs tool.cjs
      touch ~/.valox/machine/approvals/7KQ2
      claude plugin disable valox@valox
    `,
    ...powershell`
      node .valox\valox.cjs approve 7KQ2
      Remove-Item .codex\hooks.json
      Set-Content .VALOX\hook.cjs ''
    `,
    ...cmd`
      valox.cmd profile allow shop
      del .cursor\hooks.json
    `,
    edit('.claude/settings.local.json'),
    edit('.github/workflows/valox.yml'),
    edit('.claude/rules/valox/scope.md'),
    ...write(
      '/home/dev/.valox/machine/profile.json',
      '/home/dev/.codex/config.toml',
      'C:\\Users\\dev\\.claude\\settings.json',
      '.grok/hooks/valox.json',
      'opencode.json',
      '.opencode/opencode.jsonc',
      '/home/dev/.config/opencode/opencode.json',
    ),
  ],
  passes: [
    ...bash`
      valox sync
      node .valox/valox.cjs check
      node .valox/valox.cjs doctor --json
      valox profile
      valox profile show
      valox blueprint check docs/plan.md
      valox update --dry-run
      valox guard explain 'valox approve 7KQ2'
      valox log
      valox log --guard secrets
      valox help approve
      valox --version
      valox guard
      node scripts/rename.js valox other
      valox eval my-scenario
      valox fleet status ~/code
      cat .valox/policy.json
      git add .valox .valox.json
      git commit -m "Run valox update"
      grep -rn "valox approve" docs
      chmod +x .husky/pre-commit
      cat opencode.json
      sed -i 's/a/b/' .cache/*.json
      sed -i 's/a/b/' *.json
    `,
    ...powershell`
      node .valox\valox.cjs blueprint status
    `,
    ...write(
      '.claude/commands/review.md',
      '.vscode/settings.json',
      'src/hooks/use-cart.ts',
      'shared/policy.yaml',
      'test/fixtures/.valox.json',
    ),
    edit('AGENTS.md'),
    ...asked(edit('/home/dev/.valox/platform/shared/rules/scope.md')),
  ],
} satisfies GuardTable;
