import type { Context } from '../cli/context';
import { CliError, cancelled } from '../errors';
import type { WriteOptions } from './model';

const MOST_REASONS = 5;

export function risksInWords(risks: string[]): string {
  const more = risks.length > MOST_REASONS ? `; and ${risks.length - MOST_REASONS} more` : '';
  return `This ${risks.slice(0, MOST_REASONS).join('; it ')}${more}.`;
}

/** Whether `confirmRisks` will put a question to a person. */
export function willAsk(context: Context, risks: string[], { yes }: WriteOptions): boolean {
  return risks.length > 0 && !yes && context.isInteractive;
}

/** Returns only when the change may go ahead. Unattended, the answer is never assumed to be yes. */
export async function confirmRisks(
  context: Context,
  risks: string[],
  server: string,
  options: WriteOptions,
): Promise<void> {
  if (risks.length === 0 || options.yes) return;
  const reasons = risksInWords(risks);
  if (!context.isInteractive) {
    const hint = 'Nothing was changed. Add --yes to confirm, or --dry-run to see the plan.';
    throw new CliError(
      'refused',
      `${reasons} That needs confirmation, and there is no terminal to ask on.`,
      hint,
    );
  }
  context.out.warn(reasons);
  const { confirm } = await import('../terminal/prompts');
  if (!(await confirm(`Go ahead on ${server}?`))) throw cancelled();
}
