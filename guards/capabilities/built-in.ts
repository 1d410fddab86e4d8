import { destroysData } from '../builtin/destroy-data.ts';
import { matchesCommandTable } from '../builtin/support/commands.ts';
import type { Effect, Run } from '../effects/model.ts';
import { isListed } from '../programs/kinds.ts';
import { deploy } from './deploy.ts';
import type { BuiltInCapability } from './model.ts';

function contacts(run: Run, effects: readonly Effect[], test: (address: string, protocol: string) => boolean): boolean {
  return effects.some(
    (effect) => effect.kind === 'connect' && effect.by === run && test(effect.url ?? effect.host, effect.protocol),
  );
}

function posts({ args }: Run): boolean {
  return args.some((arg) => /^(-d|-F$|--data|--json|--form|--post-|-body$|(-X|--request=)?post$)/i.test(arg));
}

const BROKERS =
  /trad(e|ing)|broker|alpaca|ibkr|binance|coinbase|kraken|bybit|okx|ccxt|robinhood|schwab|oanda|hyperliquid|polymarket|kalshi|crypto|exchange/;
const ORDER_ADDRESS =
  /\/\/api\.(alpaca\.markets|binance\.(com|us)|coinbase\.com|kraken\.com|bybit\.com)\/[^?]*order(?!s?\/test)/i;

const liveTrading: BuiltInCapability = {
  description: 'placing orders with real money',
  specifics: {
    market: ['symbol', 'ticker', 'pair', 'instrument', 'product_id', 'market_id', 'token_id', 'coin', 'inst_id'],
    size: [
      'quantity',
      'qty',
      'amount',
      'notional',
      'volume',
      'shares',
      'units',
      'count',
      'base_size',
      'quote_size',
      'sz',
    ],
  },
  command: (run, effects) => contacts(run, effects, (address) => ORDER_ADDRESS.test(address)) && posts(run),
  tool(server, name) {
    if (/paper|testnet|sandbox|demo/.test(`${server} ${name}`)) return false;
    if (/^(place|submit|create|execute)_(\w+_)?(trade|(stock|crypto|option|limit|market)_order)s?$/.test(name))
      return true;
    return (
      BROKERS.test(server) &&
      /^((place|submit|create|execute|replace)_(\w+_)?orders?|(market_|limit_)?(buy|sell)(_\w+)?|(close|liquidate|exercise)_(\w+_)?positions?)$/.test(
        name,
      )
    );
  },
};

const MAIL_SENDERS = [
  'swaks|sendemail|blat|send-mailmessage|send-mgusermail',
  'git send-email',
  'aws ses|sesv2 send-*',
];

const email: BuiltInCapability = {
  description: 'sending email',
  specifics: {
    recipient: [
      'to',
      'recipients',
      'to_recipients',
      'to_email',
      'mail-rcpt',
      'destination',
      'draft_id',
      'thread_id',
      'message_id',
    ],
  },
  command(run, effects) {
    const { program, args } = run;
    if (isListed(program, 'mail mailx s-nail mutt neomutt sendmail msmtp ssmtp'))
      return args.some((arg) => arg.includes('@') || arg === '-s' || arg === '-t');
    if (matchesCommandTable(run, MAIL_SENDERS)) return true;
    return program === 'curl' && contacts(run, effects, (_, protocol) => protocol === 'mail');
  },
  tool: (server, name) =>
    /(^|_)(send|forward)_(\w+_)?(e|g)?mails?(_message)?$|^reply_(to_)?e?mail$/.test(name) ||
    (/mail|outlook|smtp|resend|sendgrid|postmark/.test(server) && /^(send|reply|forward)(_|$)/.test(name)),
  implied({ args, stdin }) {
    const addresses = args.filter(
      (arg, at) =>
        /^[^\s/:=-][^\s/:=]*@\S+$/.test(arg) && !/^--?(f|r|s|from|subject|user|u|mail-from)$/i.test(args[at - 1] ?? ''),
    );
    return { recipient: addresses.join(', ') || /^To: *(.+)$/im.exec(stdin ?? '')?.[1] };
  },
};

const desktopControl: BuiltInCapability = {
  description: 'driving the mouse and keyboard',
  command({ program, args, stdin }) {
    if (program === 'xdotool') return args.some((arg) => /^(key|type|click|mouse|window)(?!.*=)/.test(arg));
    if (program === 'osascript') return /\b(keystroke|key code|click)\b/.test(`${args.join(' ')} ${stdin ?? ''}`);
    return (
      isListed(program, 'ydotool dotool wtype xte cliclick autohotkey autohotkey64 autoit3') ||
      program.includes('sendkeys]::send')
    );
  },
  tool: (server, name) =>
    (/computer_(use|control)|desktop_(control|automation)|^windows_mcp$|pyautogui/.test(server) ||
      name === 'computer') &&
    !/^(get|list)_/.test(name),
};

const GENERATION_ADDRESS =
  /\/\/(api\.(openai\.com|x\.ai)\/v1\/(images|videos|audio\/speech)|api\.replicate\.com\/\S*predictions|(queue\.)?fal\.run\/|api\.elevenlabs\.io\/v1\/(text-to|sound|music)|api\.stability\.ai\/\S*generat|api\.(dev\.)?runwayml\.com\/)/i;

const paidGeneration: BuiltInCapability = {
  description: 'generating images, video or audio at a price',
  command(run, effects) {
    if (run.program === 'replicate') return /^(run|train|predictions? create)\b/.test(run.args.join(' '));
    if (run.program === 'openai') return /^(api )?(images?|videos?|audio\.speech)[. ]/.test(run.args.join(' '));
    return contacts(run, effects, (address) => GENERATION_ADDRESS.test(address)) && posts(run);
  },
  tool: (server, name) =>
    /(^|_)generate_(image|video|audio|music|speech)s?$|(^|_)(text|image)_to_(image|video|speech|sound_effects)$/.test(
      name,
    ) ||
    (/replicate/.test(server) && /^create_\w*predictions?$/.test(name)),
};

export const BUILT_IN_CAPABILITIES: Readonly<Record<string, BuiltInCapability>> = {
  'live-trading': liveTrading,
  deploy,
  email,
  'desktop-control': desktopControl,
  'paid-generation': paidGeneration,
  'destructive-database': {
    description: 'dropping or emptying databases and tables',
    command: destroysData,
    tool: (_server, _name, call) => destroysData(call),
  },
};
