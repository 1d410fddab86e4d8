import { isUrl } from '../actor.ts';
import { type Call, type Handler, table } from '../call.ts';
import { UNKNOWN } from '../model.ts';
import { baseName } from '../paths.ts';
import { deliver, derive, join, literal, type Value } from '../values.ts';
import { writeAll, writesOutputs } from './files.ts';

/** The name under which a download is saved when none is given. */
export const remoteName = (url: string): string =>
  baseName(url.split(/[?#]/, 1)[0]!.replace(/^\w+:\/\/[^/]*/, '')) || 'index.html';

/** A number among the addresses is the value of an option that is not listed here. */
const addressesIn = (operands: readonly string[]): string[] =>
  operands.filter((operand) => !/^\d{1,6}(\.\d+)?[a-z]?$/i.test(operand));

const CURL_DATA = [
  '-d',
  '--data',
  '--data-binary',
  '--data-ascii',
  '--data-urlencode',
  '--json',
  '-H',
  '--header',
  '-F',
  '--form',
];
const CURL =
  '-o= -T= -X= -u= -A= -e= -b= -c= -x= -m= -w= -K= -E= -D= -r= -C= -U= -Y= -y= -z= -Q= --output= --output-dir= --upload-file= --url= --request= --user= --user-agent= --referer= --cookie= --cookie-jar= --proxy= --proxy-user= --max-time= --connect-timeout= --write-out= --config= --cert= --key= --cacert= --capath= --dump-header= --range= --continue-at= --retry= --retry-delay= --retry-max-time= --max-redirs= --max-filesize= --limit-rate= --resolve= --connect-to= --interface= --unix-socket= --proto= --noproxy= --data-raw= --form-string= --oauth2-bearer= --aws-sigv4= --netrc-file= --mail-from= --mail-rcpt= --url-query= --stderr= --trace= --trace-ascii= --ciphers= --socks5= --socks5-hostname= --remote-name --remote-name-all --head --netrc --help --get';

function curl(call: Call): Value {
  const options = call.options(`${CURL} ${CURL_DATA.join('= ')}=`);
  if (options.has('-h', '--help')) return literal(UNKNOWN);
  const files = options.values('-T', '--upload-file').map((path) => (path === '.' ? '-' : path));
  for (const { name, value = '' } of options.given) {
    if (!CURL_DATA.includes(name)) continue;
    const pattern =
      name === '-F' || name === '--form'
        ? /^[^=]*=[@<]"?([^;"]+)/
        : name === '--data-urlencode'
          ? /^[^=@]*@(.+)/
          : /^@(.+)/;
    const path = pattern.exec(value)?.[1];
    if (path) files.push(path);
  }
  const sent = [...call.words, ...files.map((path) => call.read(path))];
  const targets = options.values('-o', '--output');
  for (const path of options.values('-c', '--cookie-jar', '-D', '--dump-header'))
    if (path !== '-') call.write(path, 'replace');
  const folder = options.value('--output-dir');
  const outputs = [...addressesIn(options.operands), ...options.values('--url')].map((url, at) => {
    const address = options.has('--unix-socket') ? 'localhost' : url;
    const answer = /^file:/i.test(url)
      ? call.readUrl(url)
      : call.connect(address, /^smtps?:/i.test(url) ? 'mail' : 'web', sent);
    const target = targets[at] ?? (options.has('-O', '--remote-name', '--remote-name-all') ? remoteName(url) : '-');
    if (target === '-') return answer;
    call.write(folder ? `${folder}/${target}` : target, 'replace', answer);
    return literal('');
  });
  return join(outputs);
}

function wget(call: Call): Value {
  const options = call.options(
    '-O= -o= -a= -P= -i= -U= -T= -t= -w= -e= -l= -A= -R= -D= -Q= --output-document= --output-file= --directory-prefix= --input-file= --user-agent= --header= --post-data= --post-file= --body-data= --body-file= --method= --timeout= --tries= --wait= --user= --password= --level= --accept= --reject= --limit-rate= --load-cookies= --referer= --spider',
  );
  const sent = [...call.words, ...options.values('--post-file', '--body-file').map((path) => call.read(path))];
  const urls = options.has('-i', '--input-file') ? [...options.operands, UNKNOWN] : options.operands;
  const outputs = addressesIn(urls).map((url) => {
    const answer = call.connect(url, 'web', sent);
    const target =
      options.value('-O', '--output-document') ??
      `${options.value('-P', '--directory-prefix') ?? '.'}/${remoteName(url)}`;
    if (target === '-') return answer;
    if (!options.has('--spider')) call.write(target, 'replace', answer);
    return literal('');
  });
  return join(outputs);
}

function httpie(call: Call): Value | void {
  const options = call.options('-a= -o= -A= -p= --auth= --output= --session= --print= --timeout=');
  const [url, ...items] = options.operands.filter(
    (operand, at) => at > 0 || !/^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/i.test(operand),
  );
  if (!url) return;
  const files = items.flatMap((item) => /^[\w-]*(?::?=)?@([^;]+)/.exec(item)?.[1] ?? []);
  const answer = call.connect(url, 'web', [...call.words, call.stdin, ...files.map((path) => call.read(path))]);
  const target = options.value('-o', '--output');
  return target ? call.write(target, 'replace', answer) : answer;
}

function lookUpName(call: Call): void {
  const { program } = call.run;
  const spec = program === 'dig' ? '-t= -p= -c= -f= -b=' : '-c= -i= -W= -w= -t= -s= -I= -p= -m= -l= -type? -query?';
  const names = call
    .options(spec)
    .operands.filter((name) => !/^([+/]|\d+$|(a|aaaa|mx|ns|txt|soa|any|cname|ptr|srv|caa|in)$)/i.test(name));
  for (const name of names)
    call.connect(name, /^(ping|trace|mtr|nmap|path|ssh)/.test(program) ? 'socket' : 'dns', call.words);
}

function mail(call: Call): void {
  const options = call.options('-s= -a= -A= -c= -b= -r= -f= --to= --attach= --server= --from= --body=');
  const attachments = options.values('-a', '-A', '--attach').filter((path) => !path.includes(': '));
  // The text of a message is mail, and only what is attached is an upload.
  deliver(derive([call.stdin, ...call.words]), 'network');
  const sent = attachments.map((path) => call.read(path.replace(/^@/, '')));
  const recipients = [...options.operands, ...options.values('--to')].filter(
    (to) => to.includes('@') || to.includes(UNKNOWN),
  );
  for (const to of recipients.length > 0 || !call.stdin ? recipients : [UNKNOWN]) call.connect(to, 'mail', sent);
}

/** A name with no dot is a local service, such as one in a Compose file. */
function databaseClient(call: Call): void {
  const hosts = call.options('-h= -S= --host=').values('-h', '-S', '--host');
  for (const address of [...hosts, ...call.args.filter((arg) => /^[a-z+]+:\/\/\S+$/.test(arg))])
    if (/^([a-z+]+:\/\/([^/]*@)?)?[\w-]+\.\w/.test(address)) call.connect(address.split(',')[0]!, 'socket');
  if (call.run.program.startsWith('pg_')) writeAll(call, call.options('-f= --file=').values('-f', '--file'), 'replace');
  else writesOutputs(call);
}

export const webProgram = table<Handler>(() => ({
  curl,
  'wget wget2': wget,
  'http https xh httpie': httpie,
  'aria2c axel lynx w3m links elinks fetch yt-dlp websocat wscat xdg-open open explorer msedge chrome firefox svn hg ab wrk hey siege autocannon k6 httrack chromium google-chrome webbrowser lighthouse pa11y playwright wkhtmltopdf helm':
    (call) => {
      const options = call.options('-o= --out=');
      const urls = options.operands.filter(isUrl);
      if (urls.length === 0) return writesOutputs(call);
      const answers = urls.map((url) => call.connect(url, 'web', call.words));
      if (/^(aria2c|axel)$/.test(call.run.program) && !options.has('-o', '--out'))
        for (const [at, url] of urls.entries()) call.write(remoteName(url), 'replace', answers[at]);
      for (const path of options.values('-o', '--out')) if (path !== '-') call.write(path, 'replace', derive(answers));
      return derive(answers);
    },
  'dig nslookup host drill whois ping ping6 traceroute tracert tracepath mtr nmap pathping ssh-keyscan ssh-copy-id': (
    call,
  ) => {
    lookUpName(call);
    return { text: UNKNOWN, untrusted: { origin: 'download' } };
  },
  'psql pg_dump pg_dumpall pg_restore pg_isready mysql mysqldump mysqladmin mariadb redis-cli mongo mongosh mongodump mongorestore sqlcmd mosquitto_pub mosquitto_sub ldapsearch':
    databaseClient,
  grpcurl: (call) => call.connect(call.args.find((arg) => /^[\w.-]+:\d+$/.test(arg)) ?? '', 'socket'),
  'getent resolvectl': (call) =>
    /hosts|^query$/.test(call.args[0] ?? '') && call.args[1] ? call.connect(call.args[1], 'dns') : undefined,
  'mail mailx sendmail mutt neomutt msmtp ssmtp swaks': mail,
}));
