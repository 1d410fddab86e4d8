import { quoteArgument } from '../../core/text.ts';

interface Refusal {
  code: string;
  message: string;
  fix: string;
}

/** Why git will not open a repo at all, from what it printed. Undefined for any other failure. */
export function gitRefusal(stderr: string): Refusal | undefined {
  const foreign = /(?:dubious ownership in repository at|unsafe repository \() ?'(.+?)'/.exec(stderr)?.[1];
  if (foreign) {
    return {
      code: 'dubious-ownership',
      message: `Git refuses ${foreign}, which another user owns ("dubious ownership").`,
      fix: `If you trust that user, run \`git config --global --add safe.directory ${quoteArgument(foreign)}\`.`,
    };
  }
  const extension = /unknown repository extensions? found:\s*(\S+)/.exec(stderr)?.[1];
  if (!extension) return undefined;
  const format = extension === 'refstorage' ? 'reftable' : extension;
  return { code: 'git-too-old', message: `This git is too old for a repo that uses ${format}.`, fix: 'Upgrade git.' };
}
