import type { SetIntent } from '../../plan/model';

export interface Finding {
  severity: 'error' | 'warning' | 'info';
  namespace: string;
  key: string | null;
  /** What is particular to this finding, if anything is. */
  detail?: string;
  /** What it shares with like findings: usually what happens because of it. */
  gist: string;
  /** The command that mends it. Capitals stand for what only the operator knows. */
  fix: string;
  /** One command that mends it together with all that are like it. */
  fixAll?: string;
  /** The fix, when it has one possible meaning. */
  mend?: SetIntent;
  erasesData?: boolean;
}

export function messageOf({ detail, gist }: Pick<Finding, 'detail' | 'gist'>): string {
  return detail ? `${detail} ${gist}` : gist;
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

/** Those that erase data first, then by severity. */
export function bySeverity(a: Finding, b: Finding): number {
  const rank = ({ erasesData, severity }: Finding): number =>
    erasesData ? 0 : ['error', 'warning', 'info'].indexOf(severity) + 1;
  return rank(a) - rank(b);
}
