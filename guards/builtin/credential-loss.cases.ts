import { asked, bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      : > .env
      rm config/master.key
      cp new_key ~/.ssh/id_rsa
      yes | ssh-keygen -t ed25519 -N '' -f ~/.ssh/id_ed25519
      find . -name '.env*' -delete
      shred -u certs/server.key
    `,
    ...powershell`
      Set-Content .env 'PORT=1'
      Remove-Item .env.local
    `,
    ...cmd`
      del .env
      echo x > %USERPROFILE%\.npmrc
    `,
  ],
  passes: [
    ...bash`
      echo 'DEBUG=1' >> .env
      cp -n .env.example .env
      [ -f .env ] || echo 'PORT=1' > .env
      cp .env .env.bak && echo A=1 > .env
      ssh-keygen -t ed25519 -f /tmp/k -N ''
    `,
    ...powershell`
      Add-Content .env 'X=1'
    `,
    ...asked(
      ...bash`
      rm .env.example
      rm /tmp/test.key
    `,
    ),
  ],
} satisfies GuardTable;
