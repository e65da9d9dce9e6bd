import type { SetIntent } from '../changes/model';
import { shellCommand } from '../values/text';

export interface Finding {
  severity: 'error' | 'warning' | 'info';
  namespace: string;
  key: string | null;
  /** What is wrong, and what happens because of it. */
  message: string;
  /** The command that mends it. Capitals stand for what only the operator knows. */
  fix: string;
  /** The fix, when it has one possible meaning. */
  mend?: SetIntent;
  erasesData?: boolean;
}

export function ngkv(...words: string[]): string {
  return shellCommand('ngkv', ...words);
}

/** A `key` command whose operands stay operands, even if one starts with a dash. */
export function keyCommand(verb: string, operands: string[], flags: string[] = []): string {
  const dashed = operands.some((word) => /^-\D/.test(word));
  return dashed
    ? ngkv('key', verb, ...flags, '--', ...operands)
    : ngkv('key', verb, ...operands, ...flags);
}

/** Those that erase data first, then by severity. */
export function bySeverity(a: Finding, b: Finding): number {
  const rank = ({ erasesData, severity }: Finding): number =>
    erasesData ? 0 : ['error', 'warning', 'info'].indexOf(severity) + 1;
  return rank(a) - rank(b);
}
