import type { Message } from '../../core/language';
import { sentences } from '../../core/messages';
import type { SetIntent } from '../../plan/model';

export interface Finding {
  severity: 'error' | 'warning' | 'info';
  namespace: string;
  key: string | null;
  /** What is particular to this finding, if anything is. */
  detail?: Message;
  /** What it shares with like findings: what happens because of it, and what to do. */
  explanation: Message;
  /** The command that fixes it. Capitals stand for what only the operator knows. */
  fix: string;
  /** One command that fixes it together with all that are like it. */
  fixAll?: string;
  /** What `--fix` writes. Only a value with one possible meaning has it. */
  autoFix?: SetIntent;
  erasesData?: boolean;
  /** Anyone can take over the server and its agents. */
  exposesServer?: boolean;
}

export function messageOf({
  detail,
  explanation,
}: Pick<Finding, 'detail' | 'explanation'>): Message {
  return sentences(detail, explanation);
}

/**
 * The wanted name, or else the first of `name_2`, `name_3` and so on that is free. It never starts
 * with `@`, which would mean an agent.
 */
export function freeName(wanted: string, isFree: (name: string) => boolean): string {
  const stem = wanted.replace(/^@/, '_');
  let name = stem;
  for (let count = 2; !isFree(name); count++) name = `${stem}_${count}`;
  return name;
}

/** Those that expose the server first, then those that erase data, then by severity. */
export function bySeverity(a: Finding, b: Finding): number {
  const rank = ({ exposesServer, erasesData, severity }: Finding): number =>
    exposesServer ? -1 : erasesData ? 0 : ['error', 'warning', 'info'].indexOf(severity) + 1;
  return rank(a) - rank(b);
}
