import { isUrl } from '../actor.ts';
import { type Call, type Handler, table } from '../call.ts';
import { assumeSuccess } from '../conditions.ts';
import { changeFolder, popFolder } from '../folders.ts';
import { UNKNOWN } from '../model.ts';
import { parseParameters } from '../options.ts';
import { baseName, tempFolder } from '../paths.ts';
import { deliver, derive, join, listing, literal, someItemFrom, type Value } from '../values.ts';
import { sparesSome } from './choices.ts';
import { useMember } from './dotnet.ts';
import { bind, itemCmdlets } from './items.ts';

function write(call: Call): Value {
  const options = parseParameters(
    call.args,
    '-InputObject= -Object= -Message= -ForegroundColor= -BackgroundColor= -Separator= -NoNewline',
  );
  const texts = [...options.values('-InputObject', '-Object', '-Message'), ...options.operands];
  const shown = texts.length > 0 ? derive(call.words, texts.join('\n')) : (call.stdin ?? literal(''));
  if (call.run.program === 'write-output') return shown;
  deliver(shown, 'transcript');
  return literal('');
}

function webRequest(call: Call): Value | void {
  const options = parseParameters(
    call.args,
    '-Uri= -OutFile= -InFile= -Method= -Body= -Form= -Headers= -ContentType= -UseBasicParsing -UserAgent= -TimeoutSec= -Credential= -Proxy= -WebSession= -SessionVariable= -MaximumRedirection= -Authentication= -Token= -Certificate= -MaximumRetryCount= -RetryIntervalSec=',
  );
  const url = options.value('-Uri') ?? options.operands.find(isUrl) ?? options.operands[0];
  if (!url) return;
  const formFiles = call.words
    .flatMap((word) => [...(word.table?.values() ?? [])])
    .flatMap(({ text, items }) => (text === UNKNOWN && options.has('-Form') ? (items ?? []) : []));
  const files = [...options.values('-InFile'), ...formFiles].map((path) => call.read(path));
  const target = options.value('-OutFile');
  const sent = [...call.words.filter(({ text }) => text !== target), call.stdin, ...files];
  const answer = /^file:/i.test(url) ? call.readUrl(url) : call.connect(url, 'web', sent);

  if (target) call.write(target, 'replace', answer);
  return target ? literal('') : answer;
}

function bitsTransfer(call: Call): void {
  const options = parseParameters(call.args, '-Source= -Destination= -TransferType=');
  const from = options.value('-Source') ?? options.operands.shift() ?? '';
  const to = options.value('-Destination') ?? options.operands.shift() ?? '.';
  if (isUrl(to)) call.connect(to, 'web', [call.read(from)]);
  else if (isUrl(from)) call.write(to, 'replace', call.connect(from, 'web'));
}

function sendMail(call: Call): void {
  const options = parseParameters(call.args, '-To= -From= -Subject= -Body= -SmtpServer= -Attachments=');
  const files = options.values('-Attachments').flatMap((list) => list.split(','));
  call.connect(options.value('-SmtpServer', '-To') ?? UNKNOWN, 'mail', [
    ...call.words,
    ...files.map((path) => call.read(path)),
  ]);
}

function probe(call: Call): void {
  const options = parseParameters(
    call.args,
    '-Name= -ComputerName= -TargetName= -Type= -Server= -Port= -Count= -InformationLevel= -CommonTCPPort=',
  );
  const host = options.value('-Name', '-ComputerName', '-TargetName') ?? options.operands[0];
  if (host) call.connect(host, call.run.program === 'resolve-dnsname' ? 'dns' : 'socket', call.words);
}

function startProcess(call: Call): Value | void {
  const { options, paths, rest } = bind(
    call,
    '-ArgumentList= -Args= -Verb= -WorkingDirectory= -WindowStyle= -Wait -RedirectStandardOutput= -RedirectStandardError= -RedirectStandardInput=',
    true,
  );
  const [program] = paths;
  if (!program) return;
  if (isUrl(program)) return void call.connect(program, 'web');
  const list = options.value('-ArgumentList', '-Args') ?? rest.join(' ');
  const line = call.words.find(({ text }) => text === list)?.items?.join(' ') ?? list;
  const args = (line.match(/(?:"[^"]*"?|[^\s"])+/g) ?? []).map((arg) =>
    derive([call.valueOf(list)], arg.replaceAll('"', '')),
  );
  for (const path of options.values('-RedirectStandardOutput', '-RedirectStandardError')) call.write(path, 'replace');
  const scope = call.child({ cwd: call.path(options.value('-WorkingDirectory') ?? '.') });
  return call.start([literal(program), ...args], scope, { decides: false });
}

function narrow({ stdin, words, args }: Call): Value {
  const spares = words.some((word) => word.spares) || sparesSome(args) || /^-skip\w* \d+$/i.test(args.join(' '));
  return { ...someItemFrom(stdin, spares), text: UNKNOWN };
}

function setLocation(call: Call): Value {
  const { options, paths } = bind(call);
  const pushes = call.run.program === 'push-location';
  changeFolder(call, paths[0] ?? (pushes ? '.' : '~'), pushes);
  const onError = options.value('-ErrorAction', '-ea') ?? call.scope.variables.$erroractionpreference?.text;
  if (/^stop$/i.test(onError ?? '')) assumeSuccess(call.scope, call.run.step);
  return literal('');
}

/** Whether a cmdlet picks only properties that hold no content, as in `Select-Object Name`. */
function picksNames({ args }: Call): boolean {
  const options = parseParameters(args, '-Property= -ExpandProperty= -MemberName= -First= -Last= -Skip=');
  const picked = [...options.operands, ...options.values('-Property', '-ExpandProperty', '-MemberName')].join();
  return /^(,?(name|key|path|filename|linenumber|length|count))+$/i.test(picked);
}

function define(call: Call): void {
  const options = parseParameters(call.args, '-Name= -Value= -Scope= -Option=');
  const name = (options.value('-Name') ?? options.operands.shift() ?? '').toLowerCase();
  const value = call.valueOf(options.value('-Value') ?? options.operands.shift() ?? UNKNOWN);
  if (call.run.program.endsWith('variable')) call.scope.variables[`$${name}`] = value;
  else call.scope.functions[name] = (args, scope, io) => scope.trace.engine.invoke([value, ...args], scope, io);
}

export const cmdlet = table<Handler>(() => ({
  ...itemCmdlets(),
  'write-output write-host write-warning write-error write-information write-verbose out-host out-default': write,
  'invoke-webrequest invoke-restmethod': webRequest,
  'start-bitstransfer': bitsTransfer,
  'send-mailmessage': sendMail,
  'resolve-dnsname test-connection test-netconnection enter-pssession new-pssession': probe,
  'invoke-command': (call) => {
    for (const host of parseParameters(call.args, '-ComputerName= -HostName=').values('-ComputerName', '-HostName'))
      call.connect(host, 'ssh');
    return derive(call.words.filter((word) => word.block));
  },
  'start-process invoke-item': startProcess,
  'invoke-expression': (call) => {
    const options = parseParameters(call.args, '-Command=');
    const code = options.value('-Command') ?? options.operands[0];
    return call.evaluate(code === undefined ? (call.stdin ?? literal('')) : call.valueOf(code));
  },
  'import-module add-type': (call) => {
    for (const word of call.words) call.execute(/\.(psm?1|dll)$/i.test(word.text) ? call.read(word.text) : word);
  },
  'set-location push-location': setLocation,
  'set-strictmode': ({ scope, args }) => void (scope.nounset = !/^-off$/i.test(args[0] ?? '')),
  'cd.. cd\\': (call) => changeFolder(call, call.run.program.slice(2)),
  'pop-location': (call) => popFolder(call.scope),
  'get-location': (call) => literal(call.scope.cwd),
  'resolve-path convert-path': (call) => listing(bind(call).paths.map((path) => call.path(path))),
  'join-path': (call) => {
    const { options, paths, rest } = bind(call, '-ChildPath= -AdditionalChildPath=');
    return literal([paths[0], ...options.values('-ChildPath', '-AdditionalChildPath'), ...rest].join('/'));
  },
  'split-path': (call) => {
    const {
      options,
      paths: [path = UNKNOWN],
    } = bind(call, '-Leaf -Parent');
    return literal(options.has('-Leaf') ? baseName(path) : path.endsWith(UNKNOWN) ? UNKNOWN : call.path(`${path}/..`));
  },
  'new-temporaryfile': (call) => literal(`${tempFolder(call.scope.trace.place)}/tmpXXXX${call.run.step}.tmp`),
  'set-variable new-variable set-alias new-alias': define,
  'where-object get-unique get-random': narrow,
  'select-object format-table format-list format-wide': (call) =>
    picksNames(call) ? { text: UNKNOWN, items: narrow(call).items } : narrow(call),
  'foreach-object': (call) => {
    const blocks = call.words.filter((word) => word.block);
    if (blocks.length > 0) return join(blocks);
    // `ForEach-Object Delete` calls that method on each item.
    const { operands, given } = parseParameters(call.args, '-MemberName=');
    const member = (operands[0] ?? given[0]?.value)?.toLowerCase();
    if (call.stdin && member === 'delete') return useMember(call.stdin, member, [], call.scope);
    return picksNames(call) ? literal(UNKNOWN) : call.stdin;
  },
  'sort-object group-object out-string': (call) => call.stdin ?? derive(call.words),
  'convertto-json convertfrom-json convertto-csv convertfrom-csv convertfrom-stringdata convertto-xml convertto-html compare-object join-string':
    (call) => derive([call.stdin, ...call.words]),
  'get-itemproperty': (call) => {
    const { options, paths, rest } = bind(call, '-Name=');
    if (!/^hk.*\\environment\\?$/i.test(paths[0] ?? '')) return undefined;
    return call.variable((options.value('-Name') ?? rest[0] ?? '*').toUpperCase());
  },
  'get-command': ({ args }) => (args.length === 1 ? literal(args[0]!) : undefined),
  'new-object': (call): Value | void => {
    const [type = '', argument] = call.args.filter((arg) => arg[0] !== '-');
    if (argument && /streamreader$/i.test(type)) return call.read(argument);
    if (argument && /streamwriter$/i.test(type)) return call.write(argument.split(',')[0]!, 'replace');
    if (argument && /(tc|smt)pclient$/i.test(type))
      return call.connect(argument.split(',')[0]!, /smtp/i.test(type) ? 'mail' : 'socket');
  },
  'out-null measure-object measure-command': () => literal(''),
}));
