import { bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      base64 -d <<< ZGF0ZQo= | sh
      eval "$(echo ZGF0ZQo= | base64 --decode)"
      bash -c "$(base64 -d payload.txt)"
      echo 64617465 | xxd -r -p | bash
      echo ZGF0ZQo= | openssl base64 -d | sh
      python3 -c "import base64; exec(base64.b64decode('cHJpbnQoMSk='))"
      node -e "eval(Buffer.from('MSsx', 'base64').toString())"
      pwsh -e RwBlAHQALQBEAGEAdABlAA==
      perl -MMIME::Base64 -e 'eval decode_base64("MQ==")'
      python3 -c "import base64; print(base64.b64decode('ZGF0ZQ==').decode())" | sh
      python -c "import codecs; exec(codecs.decode('cevag(1)', 'rot13'))"
    `,
    ...powershell`
      pwsh -NoProfile -ec RwBlAHQALQBEAGEAdABlAA==
      iex ([Text.Encoding]::UTF8.GetString([Convert]::FromBase64String('R2V0LURhdGU=')))
    `,
    ...cmd`
      powershell -w hidden -E RwBlAHQALQBEAGEAdABlAA==
      certutil -decode a.txt a.bat && a.bat
    `,
  ],
  passes: [
    ...bash`
      echo ZGF0ZQo= | base64 -d
      base64 -d logo.b64 > logo.png
      echo e30= | base64 -d | jq .
      node -e "new Function(source); console.log(Buffer.from(source).length)"
    `,
    ...powershell`
      powershell -ExecutionPolicy Bypass -File build.ps1
      [Convert]::FromBase64String('R2V0LURhdGU=')
    `,
    ...cmd`
      certutil -hashfile app.zip SHA256
    `,
  ],
} satisfies GuardTable;
