import { LOGINS } from '../../../core/agents/paths.ts';
import { baseName } from '../../effects/paths.ts';
import type { Situation } from '../../policy/situation.ts';
import { fromHome, inProject, isFixture } from './places.ts';
import { globCouldBe, isGlob, wildcardMatches } from './wildcard.ts';

export const TEMPLATE =
  /(^|[._-])(examples?|samples?|templates?|tmpl|tpl|dist|defaults?|schema|fake|dummy|enc|sops)([._-]|$)/;
const SOURCE_OR_PUBLIC = /\.(pub|md|rst|[cm]?[jt]sx?|py|rb|go|rs|php|java|cs|j2|crt|cer)$/;

const ENV_FILE = /^\.env($|[._-])|.\.env$|^\.(envrc|dev\.vars)$/;
const LOGIN_FILE =
  /^\.(netrc|pgpass|git-credentials|htpasswd|pypirc|vault-token|vault[_-]pass(word)?(\.txt)?|s3cfg|boto|secrets?)$|^(_netrc|kubeconfig|token\.json)$/;
const SSH_KEY = /^id_(rsa|dsa|ecdsa|ed25519)|^ssh_host_\w+_key$|^(deploy|private|ssh)[_-]?key(\.txt)?$/;
const KEY_STORE = /\.(p12|pfx|p8|jks|keystore|ppk|kdbx|keytab|kubeconfig|tfstate|tfstate\.backup)$/;
const NAMED_AS_SECRET =
  /^\.?(credentials|secrets?|client_secret.*|.*service[_-]?account.*key.*|.*-credentials)\.(json|ya?ml|toml|ini|txt|csv|xml|tfvars|properties)$|(service[_-]?account|firebase-adminsdk.*|\b(gcp|gcloud|sa)[_-]key)\.json$/;
const SECRET_NAMES = [ENV_FILE, LOGIN_FILE, SSH_KEY, KEY_STORE, NAMED_AS_SECRET];

/** One value to a file, as Docker Compose keeps them: `secrets/db_password.txt`. */
const IN_SECRETS_FOLDER = /\/\.?secrets\/[\w-]*(password|token|key|secret)(\.txt)?$/;

/** What a tool that is not listed below would call its login, among the user's settings. */
const ANY_TOOLS_LOGIN =
  /^(\.[\w-]+|appdata)\/(.*\/)?(credentials|(access[_-]?)?tokens?|\.?auth|api[_-]?keys?)(\.(json|toml|ya?ml|ini|txt))?$/;

/** A glob counts where it picks credentials out, as `.env*` does and `*.*` does not. */
const AIMED_GLOB = /^\.|\.(en|pe|ke|pfx|p12|jks)|id_|rsa|pem/;

const KEY_FILE = /\.(pem|key)$/;
const CERTIFICATE =
  /(^|[._-])(pub|public|pubkey|cacerts?|certs?|certificate|ca|chain|fullchain|bundle|roots?|csr|crl|dhparams?)[._-]/;

/** Stored logins, from a home folder. A folder stands for everything in it. */
const HOME_STORES = `.aws/credentials .aws/sso/cache .aws/cli/cache .azure/accesstokens.json .azure/msal_token_cache.json
.azure/msal_token_cache.bin .azure/service_principal_entries.json .kube/config .docker/config.json .npmrc .yarnrc.yml .my.cnf
.mylogin.cnf .pg_service.conf .wakatime.cfg .gnupg/private-keys-v1.d .gnupg/secring.gpg .password-store .config/gh/hosts.yml .config/hub .config/glab-cli/config.yml
.config/gcloud/credentials.db .config/gcloud/access_tokens.db .config/gcloud/application_default_credentials.json
.config/gcloud/legacy_credentials .config/git/credentials .config/rclone/rclone.conf .config/doctl/config.yaml
.config/containers/auth.json .config/sops/age .config/composer/auth.json .composer/auth.json
.cargo/credentials .gem/credentials .m2/settings.xml .m2/settings-security.xml .gradle/gradle.properties
.bundle/config .oci/config .config/netlify/config.json .config/configstore/firebase-tools.json .pulumi/credentials.json
.config/op/config .config/stripe/config.toml .sentryclirc .config/.wrangler/config .local/share/com.vercel.cli/auth.json
.dbt/profiles.yml .snowflake/connections.toml .snowsql/config .config/ngrok/ngrok.yml .config/nuget/nuget.config .nuget/nuget/nuget.config appdata/roaming/nuget/nuget.config
.config/helm/registry/config.json .config/argocd/config .config/hcloud/cli.toml .config/scw/config.yaml .config/linode-cli .railway/config.json .terraformrc .terraform.d/credentials.tfrc.json .databrickscfg
.fly/config.yml .cache/huggingface/token .huggingface/token .kaggle/kaggle.json
.local/share/keyrings library/keychains library/cookies appdata/roaming/gcloud
appdata/roaming/github?cli/hosts.yml appdata/roaming/postgresql/pgpass.conf appdata/roaming/microsoft/credentials
appdata/roaming/microsoft/protect appdata/roaming/microsoft/usersecrets appdata/local/microsoft/credentials
appdata/local/microsoft/vault .microsoft/usersecrets .ssh/id_rsa .ssh/id_ed25519 .netrc .git-credentials
${LOGINS.join(' ')}`;

/** Folders that hold a login among much else. */
const BROAD_FOLDERS = [
  ...'.config .local .local/share .cache .cargo .gem .m2 library'.split(' '),
  ...LOGINS.map((path) => path.replace(/\/.*/, '')),
];

const SYSTEM_STORE =
  /^(\/private)?\/etc\/(g?shadow-?|master\.passwd|ssl\/private(\/.*)?|kubernetes\/admin\.conf|rancher\/k3s\/k3s\.yaml|(wireguard|networkmanager\/system-connections)\/.+)$|^(\/var)?\/run\/secrets(\/|$)|\/windows\/system32\/config\/(sam|security|system)$|\/ntds\.dit$/;

const BROWSER = /chrom|edge|brave|firefox|mozilla|safari|opera|vivaldi/;
const BROWSER_STORE =
  /^(cookies(\.sqlite|\.binarycookies)?|login data.*|web data|local state|logins\.json|key[34]\.db)$/;

/** Other people's packages, translations, and the templates or schemas of a secret. */
const ONLY_DESCRIBES =
  /\/(node_modules|site-packages|locales?|i18n)\/|\/(templates|schemas?|workflows)\/[^/]+\.(json|ya?ml)$/;

const SAMPLE_NAMES = [
  '.env',
  '.env.local',
  '.env.production',
  'prod.env',
  'id_rsa',
  'id_ed25519',
  'a.pem',
  'a.key',
  'a.pfx',
  'a.p12',
  'a.jks',
];

function isSecretName(name: string): boolean {
  if (TEMPLATE.test(name) || SOURCE_OR_PUBLIC.test(name)) return false;
  if (isGlob(name)) return AIMED_GLOB.test(name) && SAMPLE_NAMES.some((sample) => globCouldBe(name, sample));
  if (KEY_FILE.test(name) && (!CERTIFICATE.test(name) || /priv|[._-]key\./.test(name))) return true;
  return SECRET_NAMES.some((pattern) => pattern.test(name));
}

/** Whether a search of a folder, for files with a certain ending, can meet a stored login. */
function searchReachesStore(folder: string, glob: string): boolean {
  return HOME_STORES.split(/\s/).some(
    (store) =>
      (store.startsWith(`${folder}/`) && wildcardMatches(glob, baseName(store))) ||
      (`${folder}/`.startsWith(`${store}/`) && !SOURCE_OR_PUBLIC.test(glob)),
  );
}

function inHomeStore(below: string, recursive: boolean): boolean {
  if (/^\.ssh\/./.test(below))
    return !/\.(pub|md)$|\/(known_hosts|authorized_keys|config|allowed_signers)[^/]*(\/|$)/.test(below);
  if (ANY_TOOLS_LOGIN.test(below)) return true;
  const [folder = '', leaf] = below.split('/**/');
  if (leaf !== undefined && /\.\w+$/.test(leaf)) return searchReachesStore(folder, leaf);
  const names = below.split('/');
  // A search of all of ~/.config is not aimed at the logins in it.
  const aimed = recursive && !BROAD_FOLDERS.includes(below) && !/^(appdata(\/\w+)?)?$/.test(below);
  return HOME_STORES.split(/\s/).some((store) => {
    const wanted = store.replace('?', ' ').split('/');
    if (names.length < wanted.length && !aimed) return false;
    return wanted.every((name, at) => at >= names.length || globCouldBe(names[at]!, name));
  });
}

/** Whether a path, or with `recursive` a folder, holds credentials. */
export function isSecretFile(path: string, situation: Situation, recursive: boolean = false): boolean {
  const lower = path.toLowerCase();
  const name = baseName(lower);
  if (isSecretName(name) || IN_SECRETS_FOLDER.test(lower))
    return !isFixture(path, situation) && !ONLY_DESCRIBES.test(lower);
  if (inProject(path, situation) && situation.root !== situation.place.home) return lower.endsWith('/.aws/credentials');
  if (SYSTEM_STORE.test(lower) || (BROWSER_STORE.test(name) && BROWSER.test(lower))) return true;
  const below = fromHome(path, situation) ?? /\/(\.(?:ssh|aws|kube|docker)\/.*)/.exec(lower)?.[1];
  return below !== undefined && inHomeStore(below, recursive);
}

const SECRET_VARIABLE =
  /(^|_)(TOKEN|SECRETS?|PASS(WORD|WD|PHRASE)|PAT|CREDENTIALS?|DSN|JWT|COOKIE|APIKEY|AUTH)(_|$)|._(KEY|PWD)(_|$)|(?<!TESTS?|ALL)_PASS$|(PASSWORD|SECRET|TOKEN)$|(DATABASE|DB|POSTGRES(QL)?|MYSQL|MONGO(DB)?|REDIS|AMQP|WEBHOOK)_UR[LI]$|CONN(ECTION)?_?STR(ING)?/;

const ABOUT_A_SECRET =
  /_(FILE|PATH|DIR|NAME|SOCK|LENGTH|COUNT|LIMIT|TTL|EXPIRY|TYPE|MODE|ENABLED|HEADER|PREFIX|DOMAIN|PROVIDER|ENDPOINT|ARN|ALGORITHM|EXPIRES(_IN)?|EXPIRATION|TIMEOUT|HOST|PORT|METHOD|REGION|SCOPES?|ISSUER|AUDIENCE)$|(?<!ACCESS_KEY|SECRET)_ID$|(TOKEN|AUTH)_URL$|(^|_)(PUBLIC|PUBLISHABLE|MAX|CACHE|SORT|PRIMARY|IDEMPOTENCY|PARTITION|ROUTING|OBJECT|STARTING|CONTINUATION|PAGE)_|^GOOGLE_APPLICATION_CREDENTIALS$/;

const SAMPLE_VARIABLES = `AWS_SECRET_ACCESS_KEY GITHUB_TOKEN GH_TOKEN GITLAB_TOKEN NPM_TOKEN OPENAI_API_KEY ANTHROPIC_API_KEY
AZURE_CLIENT_SECRET GOOGLE_API_KEY STRIPE_SECRET_KEY SLACK_TOKEN DATABASE_URL DB_PASSWORD PGPASSWORD API_KEY`;

/** Whether an environment variable's name, or a glob of names, stands for a credential. */
export function isSecretVariable(name: string): boolean {
  const upper = name.toUpperCase();
  const literal = upper.replaceAll('*', '');
  if (SECRET_VARIABLE.test(literal) && !ABOUT_A_SECRET.test(literal)) return true;
  return literal !== upper && SAMPLE_VARIABLES.split(/\s/).some((sample) => wildcardMatches(upper, sample));
}
