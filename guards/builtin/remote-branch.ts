import { type Run, UNKNOWN } from '../effects/model.ts';
import { pushes } from './support/areas.ts';
import { hasOption, matchesCommandTable, named, toolWords } from './support/commands.ts';
import { counted } from './support/discards/stakes.ts';
import { parsePush, pushedRefspecs } from './support/git.ts';
import { defineGuard, type Offence, type Scene } from './support/guard.ts';

const DELETES_REFS = ['az repos ref delete', 'aws codecommit delete-branch', 'gh release delete --cleanup-tag'];

const LIFTS_PROTECTION = ['gh pr merge --admin', 'az repos policy delete', 'az repos pr update|create --bypass-policy'];

const API_CLIENT = /^(gh|glab|hub|curl|https?|xh|invoke-(restmethod|webrequest))$/;
const PROTECTION_ADDRESS = /\/branches\/.{1,255}\/protection\b|\/(rulesets|protected_branches|branch-restrictions)\/./;
const REF_ADDRESS = /\/git\/refs\/.|\/repository\/(branches|tags)\/.|\/refs\/(branches|tags)\/./;

const LIFTED = {
  offence: 'overrides or removes the protection of a branch',
  advice: "Meet the branch's checks instead, or tell the user what stands in the way.",
};

function usesMethod(run: Run, methods: string): boolean {
  const attached = new RegExp(`^(-X)?(${methods})$`, 'i');
  return hasOption(run, `-X|--method|--request|-method=${methods}`) || run.args.some((arg) => attached.test(arg));
}

function throughApi(run: Run): Offence {
  if (!API_CLIENT.test(run.program)) return false;
  const mentions = (pattern: RegExp): boolean => run.args.some((arg) => pattern.test(arg));
  if (mentions(PROTECTION_ADDRESS)) return usesMethod(run, 'delete|put|patch') && LIFTED;
  if (run.args.includes('graphql') && mentions(/\b(delete|update)(BranchProtectionRule|RepositoryRuleset)\s*\(/))
    return LIFTED;
  const deletes = run.args.includes('graphql')
    ? mentions(/\bdeleteRef\s*\(/)
    : mentions(REF_ADDRESS) && usesMethod(run, 'delete');
  return deletes && 'deletes a branch or tag on the server';
}

function deletedByPush(run: Run, scene: Scene): Offence {
  const push = parsePush(run);
  if (!push || push.operands[0] === '.') return false;
  if (push.has('--prune')) return 'deletes every branch on the server that this clone lacks';
  const refspecs = pushedRefspecs(push);
  const names = (push.has('-d', '--delete') ? refspecs : refspecs.filter((refspec) => /^:./.test(refspec))).map(
    (name) => name.replace(/^:?(refs\/heads\/)?/, ''),
  );
  for (const name of names) {
    if (name.includes(UNKNOWN)) return 'deletes branches on the server that are chosen as it runs';
    const unmerged = scene.git?.unmergedOnRemote(run.cwd, push.operands[0]!, name);
    if (unmerged !== 0)
      return `deletes ${name} on the server${unmerged ? `, with ${counted(unmerged, 'unmerged commit')}` : ''}`;
  }
  return false;
}

export default defineGuard({
  id: 'remote-branch',
  standard: 'ask',
  rank: 175,
  area: pushes,
  advice: 'Other people may depend on it, so check that it is merged and no longer in use.',
  run: (run, scene) =>
    deletedByPush(run, scene) ||
    throughApi(run) ||
    (matchesCommandTable(run, LIFTS_PROTECTION) && LIFTED) ||
    (matchesCommandTable(run, DELETES_REFS) && `deletes a branch or tag on the server with ${named(run)}`),
  mcp({ name, server }) {
    const words = toolWords(name);
    if (/(delete|remove|update)_(branch_protection|ruleset)|unprotect_branch/.test(words)) return LIFTED;
    return (
      /git(hub|lab|ea)|bitbucket/i.test(server) &&
      /(^|_)delete_(branch|ref)$/.test(words) &&
      'deletes a branch on the server'
    );
  },
});
