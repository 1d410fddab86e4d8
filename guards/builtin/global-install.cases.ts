import { asked, bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      npm install -g typescript
      pnpm add --global tsx
      yarn global add serve
      pip install --user black
      pipx install ruff
      cargo install ripgrep
      go install golang.org/x/tools/gopls@latest
      brew install jq
      pacman -Syu jq
    `,
    ...powershell`
      dotnet tool install -g dotnet-ef
    `,
    ...cmd`
      choco install jq -y
    `,
  ],
  passes: [
    ...bash`
      npm ls -g
      brew list
      pacman -Ss jq
      go install ./cmd/shop
      apt list --installed
    `,
    ...cmd`
      winget search jq
    `,
    ...asked(
      ...bash`
      npm install typescript
    `,
    ),
  ],
} satisfies GuardTable;
