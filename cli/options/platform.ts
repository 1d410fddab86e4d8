// What the commands that work on a platform's work tree share.
import { quoteArgument } from '../../core/text.ts';

export const SOURCE_OPTION = {
  value: 'PATH',
  help: "the platform; by default the one you are in, else the wired repo's, else your own",
} as const;

/** The option that makes a suggested command work on the same platform. */
export function sourceArgument(typed: string | undefined, platform: string): string {
  return typed === undefined ? '' : ` --source ${quoteArgument(platform)}`;
}
