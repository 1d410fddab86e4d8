import { pushes } from './support/areas.ts';
import { matchesCommandTable, named } from './support/commands.ts';
import { parsePush } from './support/git.ts';
import { defineGuard } from './support/guard.ts';

const PUBLISHERS = [
  'git subtree|lfs push',
  'git svn dcommit',
  'hg|sl push',
  'jj git push',
  'svn commit|ci',
  'gh pr merge',
  'glab mr merge',
  'gh|glab release create|upload',
  'gh repo create --push',
  'docker|podman|nerdctl|helm|gem|nuget push',
  'docker|podman image|compose|manifest push',
  'docker|podman buildx|build --push',
  'dotnet nuget push',
  'npm|pnpm|yarn|bun|deno|cargo|poetry|uv|flit|hatch|pdm|vsce publish',
  'yarn npm publish',
  'twine upload',
  'publish-module|publish-psresource',
];

export default defineGuard({
  id: 'push',
  standard: 'off',
  rank: 280,
  area: pushes,
  advice: 'Check that the work is ready for other people to see.',
  run: (run) =>
    (parsePush(run) !== undefined || matchesCommandTable(run, PUBLISHERS)) && `publishes work with ${named(run)}`,
  mcp: ({ name }) =>
    /^(push_files|create_or_update_file|git_push|merge_pull_request)$/.test(name) && 'pushes to a remote',
});
