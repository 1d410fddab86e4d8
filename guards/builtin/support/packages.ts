import type { Run } from '../../effects/model.ts';
import { parseOptions } from '../../effects/options.ts';
import { hasOption, inContainer, matchesCommandTable, onlyPretends } from './commands.ts';

/** These add a package whatever follows. */
const ADDS = [
  'poetry|pdm|rye|pixi|cargo|bundle|deno|ng|vcpkg|shadcn|astro|sv add',
  'uv add',
  'poetry self add',
  'composer require|req',
  'dotnet add ... package',
  'dotnet package add',
  'dotnet tool|workload|new install',
  'npm exec|x -y|--yes|--package',
  'dart|flutter pub add',
  'swift package add-dependency',
  'go get *.*/* !./*',
  'nuget install !*packages.config',
  'expo|vcpkg install *',
  'nuxi|nuxt module add',
  'elm install *',
  'conan install --requires',
  'mvn|mvnw dependency:get',
  'uvx|pnpx',
  'pnpm|yarn dlx',
  'pipx run|inject',
  'uv tool run',
  'uv run --with',
  'npm|pnpm|yarn|bun create *',
  'npm init * !-w|--workspace|--scope',
  'npm|pnpm|yarn|bun update|upgrade|up ... *@*',
  'ansible-galaxy ... install * !-r',
  'rscript|r +*install.packages(*|*install_github(*|*::install(*|*pak(*',
  'julia +*pkg.add(*',
  'save-module',
];

const ADDS_GLOBALLY = [
  'apt|apt-get|aptitude|dnf|yum|microdnf|zypper|brew|port|snap|flatpak|pkg|choco|winget|scoop install|reinstall|in',
  'apt|apt-get|dnf|yum|brew|choco|winget|scoop upgrade *',
  'apk|winget add',
  'gem i',
  'pacman|yay|paru -S|-U|--sync !-s|-i|--search',
  'dpkg -i|--install',
  'rpm|nix-env -i|-U|--install !-q',
  'nix profile install|add',
  'pipx|gem|luarocks|cpanm|opam|volta|cabal|stack|pecl|pear|tlmgr|nimble install',
  'nvm|fnm|pyenv|rbenv|asdf|mise|sdk|rustup install *',
  'rustup|gcloud|az|helm|asdf component*|target|toolchain|extension|plugin add|install',
  'mix archive.install|escript.install',
  'easy_install|emerge *',
  'cpan|cpanm * !--installdeps',
  'uv tool install',
  'cargo install|binstall !--list',
  'go install *@*',
  'yarn|composer|pixi global add|require|install',
  'dotnet tool|workload install -g|--global',
  'dart pub global activate',
  'gh extension install',
  'kubectl|jupyter krew|labextension install',
  'code|cursor --install-extension',
  'install-module|update-module|install-package|install-script|install-psresource|install-wingetpackage|add-appxpackage',
];

const SIMULATES = [
  'apt|apt-get|aptitude -s|--simulate|--just-print|--no-act|--print-uris',
  'apk|choco --simulate|--noop',
];

const NODE_OPTIONS =
  '--prefix= -C= --dir= --cwd= -w= --workspace= --filter= -F= --registry= --tag= --omit= --include= --only= --loglevel= --cache= --location= --reporter= --store-dir= --network-timeout= --cache-folder= --modules-folder= --mutex= --install-strategy= --config=';

const PYTHON_OPTIONS =
  '-r= --requirement= --requirements= -c= --constraint= -i= --index-url= --extra-index-url= --index= -f= --find-links= -t= --target= --prefix= --root= --python= -p= --cache-dir= --trusted-host= --timeout= --retries= --proxy= --platform= --python-version= --only-binary= --no-binary= --upgrade-strategy= --progress-bar= --group= --extra= -C= --config-settings= --log= --file= -n= --name= --channel= --categories= --directory= --project= --upgrade --pre';

/** The project itself, or a folder of it, is not a new package. */
const LOCAL = /^(\.{1,2}($|[\\/[])|\[|file:|link:)/;

function namesPackage({ program, args }: Run): boolean {
  if (/^(npm|pnpm|yarn|bun|cnpm|deno)$/.test(program)) {
    // pnpm's `-w` takes no value.
    const { operands } = parseOptions(args, program === 'npm' ? NODE_OPTIONS : NODE_OPTIONS.replace('-w= ', ''));
    const [verb = '', ...packages] = operands[0] === 'workspace' ? operands.slice(2) : operands;
    return (
      /^(i|in|ins|inst|install|isntall|add|a|it|install-test)$/.test(verb) && packages.some((name) => !LOCAL.test(name))
    );
  }
  if (!/^(pip|pipenv|uv|conda|mamba|micromamba)$/.test(program)) return false;
  const { operands } = parseOptions(args, PYTHON_OPTIONS);
  const [verb, ...packages] = program === 'uv' && operands[0] === 'pip' ? operands.slice(1) : operands;
  const isNew = (name: string): boolean => !LOCAL.test(name) && !(verb === 'create' && /^python\b/.test(name));
  return (verb === 'install' || verb === 'create') && packages.some(isNew);
}

/** Where a run installs a package that the project does not yet declare; undefined for any other run. */
export function installScope(run: Run): 'project' | 'global' | undefined {
  if (inContainer(run) || run.args.at(-1) === '-h' || matchesCommandTable(run, SIMULATES)) return undefined;
  if (matchesCommandTable(run, ADDS_GLOBALLY)) return 'global';
  if (matchesCommandTable(run, ADDS)) return 'project';
  if (!namesPackage(run) || onlyPretends(run)) return undefined;
  const global =
    hasOption(run, '-g|--global|--user|--system|--break-system-packages') || hasOption(run, '--location=global');
  return global || run.via.includes('sudo') ? 'global' : 'project';
}
