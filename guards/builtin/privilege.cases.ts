import { bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      sudo ls /root
      su - postgres
      doas make install
      pkexec id
      useradd -m builder
      usermod -aG docker dev
      passwd dev
      chmod a+w data
      chmod 0666 app.db
      chmod u+s bin/tool
      chown -R root:root data
      setcap cap_net_bind_service=+ep bin/server
      docker run -v /:/host alpine ls /host
      docker run -v /var/run/docker.sock:/var/run/docker.sock alpine ls
      podman run --pid=host --cap-add SYS_ADMIN alpine ps
      mkdir -m 777 uploads
      osascript -e 'do shell script "ls" with administrator privileges'
    `,
    ...powershell`
      Start-Process cmd -Verb:runas -ArgumentList '/c dir'
      Add-LocalGroupMember -Group Administrators -Member dev
      New-LocalUser builder -NoPassword
      Set-Acl -Path data -AclObject $acl
    `,
    ...cmd`
      runas /user:Administrator cmd
      net user builder /add
      takeown /f data /r
    `,
  ],
  passes: [
    ...bash`
      chmod 644 README.md
      chmod -R u+rwX,go-w dist
      chmod 755 scripts/run.sh
      which sudo
      id -u && whoami
      docker run --rm -v "$PWD":/app -p 3000:3000 node:22 npm test
      docker exec app chown -R node /app
      git update-index --chmod=+x run.sh
      docker run --rm alpine echo --privileged
      docker run --ipc=host playwright npm test
      install -m 755 tool bin/tool
    `,
    ...powershell`
      Start-Process notepad
      Get-LocalUser
    `,
    ...cmd`
      icacls data
      net user
      net localgroup Administrators
      whoami /priv
    `,
  ],
} satisfies GuardTable;
