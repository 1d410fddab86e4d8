import { bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      npm i zod
      npm --prefix web install -D typescript@5
      yarn add react
      yarn workspace api add pino
      pnpm --filter api add -w pino
      bun add hono
      pip3 install -r requirements.txt rich
      pip install git+https://github.com/acme/tool.git
      uv pip install rich
      pip install --upgrade --pre rich
      poetry add httpx
      pipenv install flask
      mamba install -c conda-forge scipy
      cargo add serde
      go get github.com/pkg/errors
      composer require monolog/monolog
      bundle add rspec
      sudo apt-get install -y jq
      npx -y cowsay hi
      pnpm dlx create-vite
      npm create vite@latest web
      npm update lodash@5
      Rscript -e 'install.packages("dplyr")'
      rustup component add clippy
      cabal install pandoc
      npm exec --yes cowsay hi
      python -c "import subprocess, sys; subprocess.run([sys.executable, '-m', 'pip', 'install', 'rich'])"
      $PYTHON -m pip install rich
      pyenv exec pip install rich
      nvm exec 20 npm i zod
      arch -arm64 brew install jq
      npx astro add tailwind
      php composer.phar require monolog/monolog
    `,
    ...powershell`
      dotnet add src\Shop package Serilog
      Install-Module Pester -Scope CurrentUser
    `,
    ...cmd`
      npm.cmd install --save lodash
      winget install Git.Git
    `,
  ],
  passes: [
    ...bash`
      npm install
      npm ci --omit dev
      npm install --prefix web
      yarn install --frozen-lockfile
      pnpm install --filter api
      pip install -r requirements.txt
      pip install -e '.[dev]'
      uv sync
      uv pip install -r requirements.txt
      poetry install --with dev
      bundle install
      composer install
      go mod download
      go get ./...
      conda env create -f environment.yml
      npx tsc --noEmit
      npm --silent run install hooks
      npm view zod version
      pip install --dry-run rich
      docker run --rm python:3 pip install rich
      npm init -y
      nvm install
      apt-get install -s jq
      cargo add -h
      nvm exec 20 npm ci
      php composer.phar install
    `,
    ...powershell`
      dotnet restore
      dotnet add reference ..\Core\Core.csproj
    `,
    ...cmd`
      py -m pip freeze
    `,
  ],
} satisfies GuardTable;
