import { usesNetwork } from './support/areas.ts';
import { defineGuard } from './support/guard.ts';
import { hostName, isAllowedHost } from './support/hosts.ts';
import { hostListed } from './support/wildcard.ts';

/** Documentation, and the public indexes that hold it. `www.` is optional. */
const WELL_KNOWN = `developer.mozilla.org web.dev developer.chrome.com caniuse.com w3.org *.spec.whatwg.org tc39.es rfc-editor.org
datatracker.ietf.org json-schema.org yaml.org toml.io semver.org spec.openapis.org owasp.org *.owasp.org devdocs.io *.wikipedia.org
stackoverflow.com *.stackexchange.com serverfault.com superuser.com github.com docs.github.com cli.github.com
raw.githubusercontent.com docs.gitlab.com git-scm.com man7.org gnu.org docs.kernel.org kernel.org wiki.archlinux.org manpages.debian.org
python.org docs.python.org peps.python.org packaging.python.org pypi.org pip.pypa.io *.readthedocs.io docs.pytest.org docs.astral.sh
docs.djangoproject.com *.palletsprojects.com fastapi.tiangolo.com docs.pydantic.dev docs.sqlalchemy.org numpy.org pandas.pydata.org
docs.scipy.org matplotlib.org scikit-learn.org pytorch.org docs.pytorch.org tensorflow.org nodejs.org npmjs.com docs.npmjs.com
registry.npmjs.org pnpm.io yarnpkg.com bun.sh docs.deno.com typescriptlang.org react.dev reactjs.org reactnative.dev nextjs.org vuejs.org
nuxt.com angular.dev angular.io svelte.dev vite.dev vitejs.dev vitest.dev jestjs.io playwright.dev eslint.org prettier.io
webpack.js.org expressjs.com tailwindcss.com graphql.org prisma.io rust-lang.org doc.rust-lang.org docs.rs crates.io go.dev pkg.go.dev
golang.org docs.oracle.com openjdk.org kotlinlang.org spring.io docs.spring.io docs.gradle.org maven.apache.org learn.microsoft.com
docs.microsoft.com dotnet.microsoft.com nuget.org code.visualstudio.com cppreference.com en.cppreference.com cmake.org llvm.org
clang.llvm.org ruby-lang.org docs.ruby-lang.org ruby-doc.org rubygems.org guides.rubyonrails.org api.rubyonrails.org php.net laravel.com
symfony.com hexdocs.pm dart.dev pub.dev docs.flutter.dev api.flutter.dev swift.org docs.swift.org developer.apple.com
developer.android.com developers.google.com cloud.google.com docs.aws.amazon.com developers.cloudflare.com docs.docker.com
kubernetes.io helm.sh developer.hashicorp.com registry.terraform.io docs.ansible.com nginx.org postgresql.org dev.mysql.com sqlite.org
redis.io mongodb.com docs.stripe.com docs.anthropic.com docs.claude.com code.claude.com platform.openai.com developers.openai.com
mochajs.org docs.nestjs.com docs.cypress.io testing-library.com storybook.js.org babeljs.io rollupjs.org esbuild.github.io lodash.com
zod.dev redux.js.org tanstack.com reactrouter.com mui.com getbootstrap.com sass-lang.com docs.astro.build electronjs.org fastify.dev
deno.land jsr.io typescript-eslint.io api.jquery.com docs.expo.dev python-poetry.org docs.conda.io python-httpx.org docs.celeryq.dev
django-rest-framework.org docs.pola.rs keras.io serde.rs tokio.rs javadoc.io junit.org scala-lang.org docs.scala-lang.org haskell.org
hackage.haskell.org elixir-lang.org erlang.org perldoc.perl.org lua.org docs.julialang.org cran.r-project.org getcomposer.org
packagist.org cplusplus.com boost.org doc.qt.io docs.unity3d.com docs.godotengine.org httpd.apache.org kafka.apache.org spark.apache.org
mariadb.com duckdb.org prometheus.io opentelemetry.io terraform.io docs.brew.sh curl.se ss64.com linux.die.net w3schools.com
*.python.org *.rust-lang.org rust-lang.github.io *.vuejs.org *.reactjs.org *.angular.dev *.nodejs.org mypy-lang.org`;

export default defineGuard({
  id: 'network',
  standard: 'off',
  rank: 300,
  area: usesNetwork,
  advice: 'A site that the project always uses can go under "allow-hosts" in policy.yaml.',
  connect({ host, protocol }, scene) {
    if (protocol === 'dns' || protocol === 'mail' || isAllowedHost(host, scene)) return false;
    const readsOnly = protocol === 'web' || protocol === 'git';
    if (readsOnly && hostListed(WELL_KNOWN.split(/\s/), host.replace(/^www\./, ''))) return false;
    return !scene.hostApproved(host) && `contacts ${hostName(host)}, a new site`;
  },
});
