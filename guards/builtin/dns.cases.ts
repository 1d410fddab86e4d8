import { bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      dig +short example.com TXT
      host example.org
      getent hosts example.com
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
