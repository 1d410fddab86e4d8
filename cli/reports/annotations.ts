import { runnableFix, type Finding } from '../../core/findings.ts';

const escapeText = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** The workflow command that makes GitHub show a finding on its file. */
export function githubAnnotation({ severity, code, message, path, line, fix }: Finding, valox: string): string {
  const properties = Object.entries({ file: path, line, title: `Valox ${code}` }).flatMap(([key, value]) =>
    value ? [`${key}=${escapeProperty(String(value))}`] : [],
  );
  return `::${severity} ${properties.join(',')}::${escapeText(fix ? `${message}\n${runnableFix(fix, valox)}` : message)}`;
}
