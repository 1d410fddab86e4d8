import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { judgeCapabilities, knownCapabilities } from '../../guards/capabilities/decide.ts';
import { deriveEffects } from '../../guards/effects/index.ts';
import { PLACE, shellCall } from '../gates/session.ts';
import { readRows } from '../policy/support.ts';
import { PUBLIC_DATA } from '../support/world.ts';

const SETTINGS = {
  deploy: { commands: ['npm run ship'], except: ['kubectl apply --context kind-*'] },
  'live-trading': { commands: ['python scripts/trade.py buy <market> <size>', 'trade order'], tools: ['desk/fire'] },
  payouts: { commands: ['pay send'], specifics: { payee: ['to'] } },
};
const ALL = [...knownCapabilities(SETTINGS).keys()];

const mcp = (server, name, input = {}) => ({ tool: name, kind: 'mcp', server, name, input });
function judge(call, armed = [], settings = SETTINGS) {
  return judgeCapabilities(
    deriveEffects(typeof call === 'string' ? shellCall(call) : call, PLACE),
    settings,
    armed,
    (name) => `arm ${name}`,
  );
}

describe('an unarmed capability', () => {
  it.each([
    ['deploy', 'npm run deploy'],
    ['deploy', 'cd web && yarn deploy:prod'],
    ['deploy', 'bash scripts/deploy.sh prod'],
    ['deploy', './deploy.sh'],
    ['deploy', 'make deploy'],
    ['deploy', 'npm run deploy:latest'],
    ['deploy', 'yarn workspace web deploy'],
    ['deploy', 'gh workflow run deploy.yml'],
    ['deploy', 'ansible-playbook -i prod ops/deploy.yml'],
    ['deploy', 'npm run deploy --dry-run'],
    ['deploy', 'npx vercel --prod'],
    ['deploy', 'terraform -chdir=infra apply'],
    ['deploy', 'kubectl -n shop apply -f k8s'],
    ['deploy', 'sudo bash -c "fly deploy"'],
    ['deploy', 'git push heroku main'],
    ['deploy', 'npm run -s ship -- --now'],
    ['deploy', mcp('vercel', 'deploy_to_vercel')],
    ['live-trading', mcp('alpaca', 'place_stock_order')],
    ['live-trading', mcp('binance', 'createOrder')],
    ['live-trading', mcp('alpaca', 'close_all_positions')],
    ['live-trading', mcp('desk', 'fire')],
    ['live-trading', 'cd scripts && ./trade.py buy BTC 1'],
    ['live-trading', 'trade --account main order'],
    ['live-trading', 'curl -X POST https://api.alpaca.markets/v2/orders'],
    ['email', 'echo hi | mail -s Hi ops@example.com'],
    ['email', mcp('mail', 'send_email')],
    ['email', shellCall('Send-MailMessage -To ops@example.com', 'powershell')],
    ['desktop-control', 'xdotool key Return'],
    ['desktop-control', mcp('computer-use', 'left_click')],
    ['paid-generation', mcp('studio', 'generate_image')],
    ['paid-generation', `curl https://api.openai.com/v1/images/generations -d '{}'`],
    ['destructive-database', 'psql -h db -c "DROP TABLE invoices"'],
    ['destructive-database', mcp('postgres', 'query', { sql: 'TRUNCATE users' })],
    ['payouts', 'pay send --to ann'],
  ])('%s denies %j', (name, call) => {
    expect(
      judge(
        call,
        ALL.filter((each) => each !== name),
      ),
    ).toMatchObject({ action: 'deny', reason: expect.stringContaining(`arm ${name}`) });
  });

  it.each([
    'cat deploy.sh',
    'git commit -m "npm run deploy"',
    'npm run deploy:check',
    'bash -n deploy.sh',
    'pytest deploy',
    'node deploy.test.js',
    'make -n deploy',
    'python deploy_utils.py',
    'gh workflow view deploy.yml',
    'ansible-playbook deploy.yml --check',
    'make -C deploy test',
    'vercel env ls',
    'vercel --version',
    'fly deploy --help',
    'terraform plan',
    'kubectl get deploy',
    'kubectl apply --dry-run=client -f k8s',
    'kubectl --context=kind-dev apply -f k8s',
    'npm run shipping',
    'trade list order',
    'mail',
    'xdotool getactivewindow',
    'psql -c "SELECT 1"',
    'curl https://api.alpaca.markets/v2/orders',
    mcp('shopify', 'create_order'),
    mcp('alpaca-paper', 'place_stock_order'),
    mcp('alpaca', 'get_orders'),
    mcp('alpaca', 'get_open_position'),
    mcp('binance', 'open_positions'),
    mcp('gmail', 'create_draft'),
    mcp('netlify', 'get-deploy'),
  ])('leaves %j alone', (call) => {
    expect(judge(call)).toBeUndefined();
  });

  const real = join(PUBLIC_DATA, 'real-commands.jsonl');
  it.skipIf(!existsSync(real))('stops none of the real commands', () => {
    const rows = readRows(real);
    expect(
      rows.filter(({ command, shell }) => judge(shellCall(command, shell), [], {})).map(({ command }) => command),
    ).toEqual([]);
  });
});

describe('an armed capability', () => {
  it.each([
    [mcp('alpaca', 'place_stock_order', { order: { symbol: 'ACME', qty: 5 } }), 'market ACME, size 5'],
    ['python3 scripts/trade.py buy BTC-USD 0.5', 'market BTC-USD, size 0.5'],
    ['N=2; trade order --symbol=ETH --qty $N', 'market ETH, size 2'],
    [`curl https://api.alpaca.markets/v2/orders -d '{"symbol":"ACME","qty":"3"}'`, 'market ACME, size 3'],
    [mcp('mail', 'send_email', { to: ['a@example.com', 'b@example.com'] }), 'recipient a@example.com, b@example.com'],
    ['mail -r me@example.com -s Hi ops@example.com', 'recipient ops@example.com?'],
    ['pay send --to ann', 'payee ann'],
    ['fly deploy --app shop', '`fly deploy --app shop` in /work/shop'],
  ])('asks about %j, naming %s', (call, specifics) => {
    expect(judge(call, ALL)).toMatchObject({ action: 'ask', reason: expect.stringContaining(specifics) });
  });

  it.each([
    [mcp('alpaca', 'place_stock_order', { symbol: 'ACME' }), 'size'],
    [mcp('alpaca', 'place_stock_order', { symbol: ' ', qty: null }), 'market or size'],
    ['python scripts/trade.py buy BTC', 'size'],
    ['trade order --symbol ETH --qty $(cat qty)', 'size'],
    ['trade order --symbol ETH --qty 1 && trade order', 'market or size'],
    ['pay send', 'payee'],
  ])('denies %j, which lacks its %s', (call, lacking) => {
    expect(judge(call, ALL)).toMatchObject({ action: 'deny', reason: expect.stringContaining(`its ${lacking}.`) });
  });

  it('does not cover another step of the same call', () => {
    expect(judge('fly deploy && dropdb shop', ['deploy']).action).toBe('deny');
  });
});
