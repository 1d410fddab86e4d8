import type { Effect, Read, Run } from '../effects/model.ts';
import { parseOptions } from '../effects/options.ts';
import { baseName, resolvePath } from '../effects/paths.ts';
import { ofKind } from './support/areas.ts';
import { matchesCommandTable, named, printsFromElsewhere } from './support/commands.ts';
import { showsHarmlessSettings } from './support/env-settings.ts';
import { parseGitRun } from './support/git.ts';
import { defineGuard, earlier, others, type Scene } from './support/guard.ts';
import { carriesKey, holdsKey } from './support/literal-keys.ts';
import { inProject, isTemporary, shown } from './support/places.ts';
import { isSecretFile, isSecretVariable } from './support/secret-names.ts';

const PRINTS_A_LOGIN = [
  'gh auth token',
  'gh|glab auth status -t|--show-token',
  'git credential|credential-* fill|get',
  'git-credential-*|docker-credential-* get',
  'aws configure get *secret*|*token*|*access_key*',
  'aws configure export-credentials',
  'aws sts|sso get-session-token|get-role-credentials|assume-role',
  'aws ecr|ecr-public|codeartifact|eks get-login-password|get-authorization-token|get-token',
  'aws secretsmanager get-secret-value|batch-get-secret-value',
  'aws ssm get-parameter* --with-decryption',
  'aws iam create-access-key',
  'gcloud auth ... print-*-token',
  'gcloud secrets versions access',
  'az account get-access-token',
  'az keyvault secret show',
  'az storage account keys list',
  'az ... show-connection-string',
  'az webapp|functionapp config appsettings|connection-string list !--query',
  'az acr credential show',
  'az ad sp create-for-rbac',
  'az ad sp|app credential reset',
  'gcloud config config-helper',
  'terraform|tofu output *password*|*secret|*token|*_key -raw|-json',
  'pulumi config|stack --show-secrets',
  'get-azaccesstoken|get-storedcredential|get-secsecretvalue',
  'get-secret|get-azkeyvaultsecret|convertfrom-securestring -asplaintext',
  'kubectl|oc get secret|secrets|secret/*|secrets/* -o|--output=json*|yaml|go-template* !-o=jsonpath*{.metadata.*',
  'kubectl|oc get secret|secrets|secret/* -oyaml|-ojson*',
  'kubectl|oc config view --raw|--flatten',
  'kubectl create token',
  'kubectl view-secret',
  'kubectl|oc get secret|secret/* --template=*.data*',
  'oc whoami -t|--show-token',
  'vault|bao read',
  'vault|bao kv|print get|token',
  'op read',
  'op item get --reveal|--fields',
  'bw get|export',
  'pass|gopass|lpass show',
  'pass */* $',
  'secret-tool lookup|search',
  'keyring get',
  'security find-generic-password|find-internet-password -w|-g',
  'security dump-keychain|export',
  'gpg|gpg2 --export-secret-* !-o|--output',
  'sops -d|--decrypt !-i|--in-place|--output',
  'ansible-vault view',
  'doppler secrets $ !--only-names',
  'doppler secrets get|download',
  'heroku auth:token|config|pg:credentials:url',
  'fly|flyctl auth token',
  'heroku config:get *_url|*key*|*secret*|*token*|*password*',
  'railway variables $ !--set',
  'infisical secrets|export $',
  'netlify env:list --plain|--json',
  'wg showconf',
  'npm|pnpm|yarn config get *_auth*|*authtoken*|*_password',
  'git config *.token|*.password|*.oauthtoken $ !--unset',
  'reg query +password|defaultpassword',
  'dotnet user-secrets list',
  'rails credentials:show',
  'dotenv|dotenvx list|get',
  'nmcli -s|--show-secrets',
  'cmdkey /list',
  'vaultcmd /list*',
  'netsh wlan ... key=clear',
];

const EXTRACTS_LOGINS = [
  'reg save|export hklm*sam|hklm*security',
  'mimikatz|invoke-mimikatz|lazagne',
  'rundll32 keymgr*',
  'new-object +*.passwordvault',
];

const ENV_ADVICE =
  'Let the program that needs a credential read it. For the names of settings, read a template such as .env.example; for one that is no credential, search for `^NAME=`.';

/** A command in a container or on a server has no file effects here, but what it prints still comes back. */
function printsRemoteSecret(run: Run, scene: Scene): boolean {
  if (!printsFromElsewhere(run)) return false;
  const options = parseOptions(run.args);
  const searches = /^e?grep$/.test(run.program) && !options.has('-q', '-c', '-l', '-o');
  return (
    (searches || /^(cat|head|tail|less|more)$/.test(run.program)) &&
    options.operands.slice(Number(searches)).some((arg) => isSecretFile(resolvePath(arg, scene.place), scene))
  );
}

/** A copy under a name that is also guarded, such as `.env.bak`, is as safe as the original. */
function copiedToPlainName(read: Read, scene: Scene): boolean {
  const copies = others(scene).filter((effect) => effect.kind === 'write' && effect.step >= read.step);
  return !copies.some((copy) => copy.kind === 'write' && isSecretFile(copy.path, scene, true));
}

function wasSecret(read: Read, scene: Scene): boolean {
  return earlier(read, scene).some(
    (effect) => effect.kind === 'write' && effect.path === read.path && effect.from && isSecretFile(effect.from, scene),
  );
}

/** A temporary file that this same call filled with text of its own. */
function madeForTrial(read: Read, scene: Scene): boolean {
  const fills = (effect: Effect): boolean =>
    effect.kind === 'write' && effect.path === read.path && effect.how === 'replace' && effect.added !== undefined;
  return isTemporary(read.path, scene) && earlier(read, scene).some(fills);
}

/** `git diff -- .env` shows nothing of a file that git has never held. */
function gitHasNothingToShow({ path, by }: Read, scene: Scene): boolean {
  const git = by && parseGitRun(by);
  if (!git || !/^(diff|log)$/.test(git.subcommand) || !git.options.afterDashes || git.options.has('--no-index'))
    return false;
  const stagesNothing = others(scene).every((step) => step.kind !== 'run' || parseGitRun(step)?.subcommand !== 'add');
  return (
    stagesNothing &&
    git.options.afterDashes.every((name) => inProject(resolvePath(name, scene.place, by.cwd), scene)) &&
    scene.git?.everHeld(path) === false
  );
}

export default defineGuard({
  id: 'secrets',
  standard: 'deny',
  rank: 80,
  area: ofKind('read', 'variable'),
  advice: 'Let the program that needs a credential read it, by variable name or file path, or ask the user.',
  read(read, scene) {
    if (read.to === 'program' || !(isSecretFile(read.path, scene, read.recursive) || wasSecret(read, scene)))
      return false;
    if (madeForTrial(read, scene) || showsHarmlessSettings(read, scene) || gitHasNothingToShow(read, scene))
      return false;
    const file = shown(read.path, scene);
    if (read.to === 'file')
      return copiedToPlainName(read, scene) && `copies the credentials in ${file} to an unguarded file`;
    if (read.to === 'network') return `sends the credentials in ${file} away`;
    const offence = `shows the credentials in ${file}`;
    return /(^|\.)env\b/.test(baseName(read.path)) ? { offence, advice: ENV_ADVICE } : offence;
  },
  variable: ({ name, to }) =>
    to === 'transcript' && name !== '*' && isSecretVariable(name) && `shows the value of ${name}`,
  run(run, scene) {
    if (carriesKey(run)) return 'has a key written out in the command';
    const exposes =
      (run.output === 'transcript' && matchesCommandTable(run, PRINTS_A_LOGIN)) ||
      matchesCommandTable(run, EXTRACTS_LOGINS);
    return (exposes || printsRemoteSecret(run, scene)) && `shows a stored credential with ${named(run)}`;
  },
  connect: ({ url }) => url !== undefined && holdsKey(url) && 'has a key written out in the address',
});
