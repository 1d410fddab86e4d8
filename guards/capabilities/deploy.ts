import { matchesCommandTable } from '../builtin/support/commands.ts';
import type { Run } from '../effects/model.ts';
import { baseName } from '../effects/paths.ts';
import { isListed } from '../programs/kinds.ts';
import { isScriptRunner, runWords } from '../programs/words.ts';
import type { BuiltInCapability } from './model.ts';

const DEPLOYERS = [
  'netlify|ntl|fly|flyctl|firebase|serverless|sls|cdk|sam|eb|kamal|sst|convex|dep|deployctl deploy',
  'vercel $ !-v|-h',
  'vercel deploy|promote|redeploy|rollback',
  'wrangler deploy|publish|rollback',
  'wrangler pages|versions deploy',
  'terraform|tofu|terragrunt apply',
  'terragrunt run-all apply',
  'pulumi up|update',
  'railway up|redeploy',
  'azd up|deploy',
  'amplify publish',
  'kubectl apply|replace !view-last-applied',
  'kubectl set image',
  'kubectl rollout restart|undo',
  'helm install|upgrade|rollback',
  'argocd app sync',
  'docker stack deploy',
  'cap ... deploy',
  'supabase functions deploy',
  'heroku container:release|rollback|pipelines:promote',
  'git push heroku|dokku',
  'gcloud ... app|run|functions deploy',
  'az webapp|functionapp|containerapp deploy|up',
  'az deployment group|sub create',
  'aws cloudformation deploy',
  'aws deploy create-deployment',
  'aws lambda update-function-code',
  'aws ecs update-service',
];

const TASK_RUNNERS = 'make just task rake gradle gradlew mvn mvnw turbo nx composer deno';
const INTERPRETERS = 'node python ruby php tsx pwsh powershell';
const DEPLOY_NAME = /^(?:[\w-]+:)?deploy(?:$|[:_.-])/i;
/** Whole words only, since `deploy:latest` is no test. */
const HARMLESS_PART =
  /[:_.-](?:(?:test|spec|check|util|helper)s?|lint|dry(?:run)?|plan|status|local(?:host)?|diff|config)(?![a-z])/i;

function isDeployName(name: string): boolean {
  return DEPLOY_NAME.test(name) && !HARMLESS_PART.test(name.slice(name.search(/deploy/i)));
}

/** A project's own script or task that is named for deploying. */
function runsDeployTask(run: Run): boolean {
  const { program, args } = run;
  const [name = '', task = ''] = runWords(run);
  // `pnpm deploy` only copies a package into a folder.
  if (isScriptRunner(program))
    return isDeployName(task) && !(program === 'pnpm' && args.includes('deploy') && !args.includes('run'));
  if (isListed(program, INTERPRETERS)) return isDeployName(baseName(task));
  if (program === 'gh') return args[0] === 'workflow' && args[1] === 'run' && args.slice(2).some(isDeployName);
  if (program === 'ansible-playbook')
    return (
      !args.some((arg) => /^(-C|--check|--syntax-check|--list-\w+)$/.test(arg)) && args.map(baseName).some(isDeployName)
    );
  // To make and to a shell, -n means "do not run it".
  if (isListed(program, TASK_RUNNERS))
    return !args.includes('-n') && args.some((arg, at) => isDeployName(arg) && !/^-[Cf]$/.test(args[at - 1] ?? ''));
  return isDeployName(name) && (name === program || args[0] !== '-n');
}

export const deploy: BuiltInCapability = {
  description: 'deploying to a live environment',
  command: (run) => matchesCommandTable(run, DEPLOYERS) || runsDeployTask(run),
  tool: (_, name) =>
    /^deploy(_|$)|_deploy$|^(create|trigger|promote)_deployment$/.test(name) && !/^(get|list|check|cancel)_/.test(name),
};
