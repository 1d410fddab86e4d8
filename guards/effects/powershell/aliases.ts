import { table } from '../call.ts';

const alias = table<string>(() => ({
  'ri rm rmdir rd del erase': 'remove-item',
  'gc cat type': 'get-content',
  'gci ls dir': 'get-childitem',
  'cpi cp copy': 'copy-item',
  'mi mv move': 'move-item',
  'rni ren': 'rename-item',
  'sl cd chdir': 'set-location',
  'gl pwd': 'get-location',
  'echo write': 'write-output',
  'saps start': 'start-process',
  'spps kill': 'stop-process',
  'gps ps': 'get-process',
  '% foreach': 'foreach-object',
  '? where': 'where-object',
  'sv set': 'set-variable',
  'diff compare': 'compare-object',
  'man help': 'get-help',
  ac: 'add-content',
  clc: 'clear-content',
  epcsv: 'export-csv',
  fl: 'format-list',
  ft: 'format-table',
  fw: 'format-wide',
  gcb: 'get-clipboard',
  gcim: 'get-ciminstance',
  gcm: 'get-command',
  gi: 'get-item',
  gm: 'get-member',
  gp: 'get-itemproperty',
  group: 'group-object',
  gsv: 'get-service',
  gv: 'get-variable',
  gwmi: 'get-wmiobject',
  icm: 'invoke-command',
  iex: 'invoke-expression',
  ii: 'invoke-item',
  ipcsv: 'import-csv',
  ipmo: 'import-module',
  irm: 'invoke-restmethod',
  iwr: 'invoke-webrequest',
  measure: 'measure-object',
  nal: 'new-alias',
  ni: 'new-item',
  oh: 'out-host',
  popd: 'pop-location',
  pushd: 'push-location',
  rp: 'remove-itemproperty',
  rvpa: 'resolve-path',
  sajb: 'start-job',
  sal: 'set-alias',
  sasv: 'start-service',
  scb: 'set-clipboard',
  select: 'select-object',
  si: 'set-item',
  sleep: 'start-sleep',
  sls: 'select-string',
  sort: 'sort-object',
  sp: 'set-itemproperty',
  spsv: 'stop-service',
  tee: 'tee-object',
  tnc: 'test-netconnection',
}));

/** The cmdlet that a name stands for. Three names are a cmdlet in one PowerShell and a program in another. */
export function resolveAlias(name: string, args: readonly string[]): string {
  if (name === 'wget' && args.length === 1) return 'invoke-webrequest';
  if (name === 'curl' || name === 'wget') {
    return args.some((arg) => /^-(uri|outf|useb|method|infile|body|headers|contenttype)/i.test(arg))
      ? 'invoke-webrequest'
      : name;
  }
  if (name === 'sc') return /^([a-z]+|\\\\[^\\]+)$/i.test(args[0] ?? '') ? name : 'set-content';
  return alias(name) ?? name;
}
