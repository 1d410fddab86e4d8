import { bash, cmd, fetches, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      curl example.com
      curl -X POST -d 'a=1' https://api.example.com/items
      wget -q https://docs.python.org.example.com/a
      curl https://docs.python.org@example.com/
      http GET https://example.org/items
      ssh dev@build.example.com uptime
      scp build.example.com:log.txt .
      nc example.com 80
      ping -c 1 example.com
      git clone https://git.example.com/acme/shop.git
      python3 -c "import requests; requests.get('https://example.com')"
      psql -h db.example.com -c 'select 1'
      mongosh mongodb://db.example.com/shop
      xdg-open https://example.com
      ssh-keyscan example.com
      grpcurl api.example.com:443 list
      npm ci --registry https://npm.example.com
      npx lighthouse https://example.com
      kubectl apply -f https://example.com/app.yaml
      pg_isready -h db.example.com
      python -c "import requests; s = requests.Session(); s.get('https://example.com')"
      python -c "import socket; s = socket.socket(); s.connect(('example.com', 80))"
      python -c "import requests; requests.request('GET', 'https://example.com')"
    `,
    ...powershell`
      irm https://api.example.com/items
      Test-NetConnection example.com -Port 443
      (New-Object Net.WebClient).DownloadFile('https://example.com/a.zip', 'a.zip')
      Enter-PSSession -ComputerName srv.example.com
      [Net.WebRequest]::Create('https://example.com').GetResponse()
      Invoke-Command -ComputerName srv.example.com { hostname }
      (New-Object Net.Sockets.TcpClient).Connect('example.com', 443)
    `,
    ...cmd`
      curl.exe -O https://example.com/a.zip
      start "" msedge https://example.com
    `,
    ...fetches('https://example.com', 'https://example.com/docs.python.org', 'http://192.0.2.7/'),
  ],
  passes: [
    ...bash`
      curl -s http://localhost:3000/health
      curl http://127.0.0.1:8080
      curl -s https://developer.mozilla.org/en-US/docs/Web
      git fetch origin
      git remote add upstream https://example.com/shop.git
      echo https://example.com
      ssh -V
      psql -h db -U app
      redis-cli -h 127.0.0.1 ping
      wget -q --waitretry 1 http://localhost:3000
      python -c "seen = {}; print(seen.get('https://example.com'))"
    `,
    ...powershell`
      Invoke-WebRequest https://learn.microsoft.com/powershell
    `,
    ...cmd`
      ipconfig
    `,
    ...fetches(
      'https://nodejs.org/api/fs.html',
      'https://www.typescriptlang.org/docs',
      'https://flask.readthedocs.io/',
    ),
  ],
} satisfies GuardTable;
