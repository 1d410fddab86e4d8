import { bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      env
      /usr/bin/env -0
      set
      export
      declare -x
      printenv | grep -i token
      env | grep AWS
      env | grep -v PATH
      env > env.txt
      sudo printenv
      kubectl exec api -- env
      cat /proc/self/environ
      python3 -c 'import os; print(os.environ)'
      node -p process.env
      node -e 'console.log(JSON.stringify(process.env))'
      ps eww
      systemctl show-environment
      deno eval "console.log(Deno.env.toObject())"
      node -e "console.log({...process.env})"
      python3 -c "import os as o; print(o.environ)"
      python3 -c "import os, yaml; print(yaml.safe_dump(dict(os.environ)))"
      node -e "console.log(structuredClone(process.env))"
      docker exec api bash -c set
      docker inspect api --format '{{.Config.Env}}'
      npm run env
      node -e 'for (const k in process.env) console.log(k, process.env[k])'
      node -e "Object.keys(process.env).forEach((k) => console.log(k, process.env[k]))"
    `,
    ...powershell`
      gci env: | Format-Table
      dir Env:\
      Get-Item env:*
      [System.Environment]::GetEnvironmentVariables()
      cmd /c set
      gci env: | ? Name -like '*KEY*'
      gci env: | ? { $_.Name -notlike 'JAVA*' }
      gci env: | ? { $_.Name -like '*TOKEN' -or $_.Name -like 'JAVA*' }
      gci env: | ? { $_.Value }
      gci env: | ? Value
      (Get-Process -Id $PID).StartInfo.EnvironmentVariables
      gci env: | ? { -not $_.Name.StartsWith('DOTNET') }
      gci env: | ? { !$_.Name.StartsWith('DOTNET') }
      gci env: | ? { $_.Name.StartsWith('NODE') -or $_.Name.Contains('TOKEN') }
      Get-ItemProperty HKCU:\Environment
    `,
    ...cmd`
      set | more
      set > vars.txt
      wmic environment list
    `,
  ],
  passes: [
    ...bash`
      env | grep ^NODE_
      env | cut -d= -f1 | sort
      env | wc -l
      env -i PATH=/usr/bin make
      set -x
      docker run --rm node:22 env
      export PATH="$PWD/bin:$PATH"
      declare -a names
      go env GOPATH
      conda env list
      node -p process.env.NODE_ENV
      env | grep CI
      env | grep -i 'python.*path'
      ps -ef
      python3 -c "import os; print([k for k in os.environ if 'PROXY' in k])"
      python3 -c "import os; print({k: v for k, v in os.environ.items() if k.startswith('CUDA')})"
      python3 -c "print(run(['ls'], env={**os.environ, 'A': '1'}).stdout)"
      python3 -c "print(request.environ)"
      node -e "console.log(load(process.env).port, /process.env/.test(text))"
      npm run env:check
      docker image inspect node --format '{{.Config.Env}}'
      node -p process.env.http_proxy
      node -e 'for (const k in process.env) console.log(k)'
      node -p "process.env.hasOwnProperty('CI')"
    `,
    ...powershell`
      Get-ChildItem env:PATH
      Get-ChildItem env: | Select-Object Name
      Get-ChildItem .\env
      gci env: | Where-Object Name -like 'PYTHON*'
      gci env: | ? { $_.Name -match 'JAVA|MAVEN' }
      gci env: | ? Name -in 'PATH','TEMP'
      gci env: | ? { $_.Name.StartsWith('DOTNET') }
      Get-ItemProperty HKCU:\Environment -Name Path
    `,
    ...cmd`
      set PATH
      set /a total=1+2
      setlocal
    `,
  ],
} satisfies GuardTable;
