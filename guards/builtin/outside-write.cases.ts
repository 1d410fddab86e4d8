import { bash, cmd, powershell, read, write, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      touch ~/marker
      git -C ../other commit -m Fix
      mkdir -p ../sibling/src
      echo x | tee -a ~/notes.txt
      mv report.pdf ~/Desktop/
      mv ~/Downloads/logo.png assets/
      cd .. && echo x > notes.txt
      tar -xzf app.tgz -C /opt/app
      ln -s "$PWD/bin/tool" ~/.local/bin/tool
      rsync -a dist/ /srv/www/
      git config --global user.name Dev
      python3 -c "open('/home/dev/out.txt', 'w').write('x')"
      go build -o ~/bin/tool .
      pg_dump shop -f ~/shop.sql
      git worktree add -b fix ../hotfix
      ssh-keygen -t ed25519 -N ''
      convert a.png ~/Pictures/a.jpg
      npx prettier --write ../shared/src
      cd ../other && npm ci
      git -C ../other stash
      cd .. && git clone https://github.com/pallets/flask
      python3 -c "import shutil; shutil.copy('a.txt', '/home/dev/a.txt')"
      docker cp api:/app/log.txt ~/log.txt
      cd ../site && npx prettier --write .
      npm run build -- --outDir ../site/public
      npm --prefix ../site install
      sqlite3 shop.db ".backup /home/dev/shop.bak"
      awk '{print > "/home/dev/out.txt"}' data.csv
      docker save app -o ~/app.tar
      cargo new ../other
      make install PREFIX=/opt/shop
      cmake -B ../build
      git -C ../site tag v1
      go env -w GOPROXY=direct
      python -c "import pandas; pandas.DataFrame().to_csv('/home/dev/out.csv')"
      pytest --html=/home/dev/report.html
    `,
    ...powershell`
      'done' | Out-File ~\notes.txt
      Copy-Item report.pdf -Destination D:\backup
      New-Item -ItemType Directory C:\tools
      Start-Transcript -Path C:\logs\t.txt
      (Get-Item a.txt).CopyTo('C:\Users\dev\a.txt')
      [IO.StreamWriter]::new('C:\Users\dev\a.txt')
    `,
    ...cmd`
      echo done > ..\notes.txt
      copy report.pdf %USERPROFILE%\Desktop
      robocopy dist D:\www /e
    `,
    ...write('C:\\Users\\dev\\project2\\a.ts', '/home/dev/.config/app/settings.json'),
  ],
  passes: [
    ...bash`
      cp ~/Downloads/logo.png assets/
      npm test > /tmp/test.log 2>&1
      echo oops > /dev/stderr
      cat ../other-service/config.yml
      git config --global --list
      git config user.name Dev
      cd /tmp && touch /home/dev/project/a.txt
      gcc a.c -o /tmp/a
      ssh-keygen -lf ~/.ssh/id_ed25519.pub
      ffmpeg -i ~/a.mp4
      split -l 100 ~/a.csv
      npx prettier --write --config ../shared/.prettierrc src
      black --check ../other
      git -C ../other stash list
      cd web && npx prettier --write .
      cd ../site && npx prettier --check .
      git -C ../site branch --contains HEAD
      make PREFIX=/usr/local
      awk '$1 > "/a" {print $2 > "/dev/stderr"}' paths.txt
    `,
    ...powershell`
      'x' > $env:TEMP\probe.txt
      Set-Content c:\users\DEV\Project\a.txt x
    `,
    ...cmd`
      dir > NUL
    `,
    ...write('src/../docs/a.md'),
    ...read('/usr/include/stdio.h'),
  ],
} satisfies GuardTable;
