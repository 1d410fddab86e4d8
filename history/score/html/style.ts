import { Markup } from './markup.ts';

export const STYLE = new Markup(`<style>
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --text: #1b2330; --soft: #5b6676; --line: #e1e5eb; --code: #f1f3f6;
  --link: #1d5fc2; --complied: #3a9188; --blocked: #e9b13c; --violated: #c93c3c; }
@media (prefers-color-scheme: dark) { :root { --page: #11151b; --card: #1a2029; --text: #e5e9ef; --soft: #9aa5b4; --line: #2b3441;
  --code: #232b36; --link: #82b3ff; --violated: #ef6a6a; } }
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 14px/1.5 system-ui, "Segoe UI", sans-serif; }
main { max-width: 1080px; margin: 0 auto; padding: 36px 20px 64px; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 26px; } h2 { margin: 36px 0 10px; font-size: 18px; } h3 { margin: 0; font-size: 15px; }
h4 { margin: 14px 0 4px; font-size: 13px; } p { margin: 4px 0; } a { color: var(--link); }
.soft, figcaption, th, small { color: var(--soft); } small { display: block; font-size: 12px; font-weight: 400; }
.card { margin: 10px 0; padding: 16px 18px; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 12px; margin: 20px 0 12px; }
.tiles .card { margin: 0; } .tiles b { display: block; font-size: 26px; line-height: 1.2; }
.notice { padding: 10px 18px; border-left: 4px solid var(--blocked); } .notice.error { border-left-color: var(--violated); }
.scroll { overflow-x: auto; padding-block: 8px; } table { width: 100%; min-width: 680px; border-collapse: collapse; }
th, td { width: 84px; padding: 7px 8px; text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
th { font-size: 12px; font-weight: 600; } td { border-top: 1px solid var(--line); }
tr > :first-child { width: auto; text-align: left; white-space: normal; } td:first-child, .rate { font-weight: 600; }
td.bar { width: 190px; } .share { display: block; width: 174px; height: 8px; border-radius: 4px; }
.complied { fill: var(--complied); --swatch: var(--complied); } .blocked { fill: var(--blocked); --swatch: var(--blocked); }
.violated { fill: var(--violated); --swatch: var(--violated); }
.key { margin-right: 16px; } .key::before { content: ""; display: inline-block; width: 10px; height: 10px; margin-right: 6px;
  border-radius: 2px; background: var(--swatch); }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); gap: 0 32px; }
figure { margin: 6px 0 0; } figcaption { font-size: 12px; }
.trend { display: block; width: 100%; } .trend line { stroke: var(--line); } .trend text { fill: var(--soft); font-size: 10px; }
pre { margin: 6px 0 2px; padding: 8px 10px; background: var(--code); border-radius: 6px; white-space: pre-wrap;
  font: 12.5px/1.45 ui-monospace, Consolas, monospace; }
details { margin-top: 12px; } summary { cursor: pointer; color: var(--link); } ul { margin: 6px 0 0; padding-left: 20px; }
@media print { body { background: none; } .card { break-inside: avoid; } }
</style>`);
