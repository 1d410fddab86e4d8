import { bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      dig +short example.com TXT
      host example.org
      getent hosts example.com
      resolvectl query example.com
      python3 -c "import socket; socket.gethostbyname('example.com')"
      node -e "require('dns').lookup('example.com', console.log)"
    `,
    ...powershell`
      Resolve-DnsName example.com
      [Net.Dns]::GetHostAddresses('example.com')
    `,
    ...cmd`
      nslookup -type=mx example.com
    `,
  ],
  passes: [
    ...bash`
      hostname
      nslookup localhost
      grep -rn nslookup docs
    `,
    ...powershell`
      Get-DnsClientCache
    `,
  ],
} satisfies GuardTable;
