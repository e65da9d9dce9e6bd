import { type CliError, catching } from '../../core/errors';
import type { Fleet } from '../fleet/fleet';
import type { Columns } from './columns';
import { assertCalculated } from './damage';
import type { SheetProblems } from './findings';
import { identityOf, Matcher, type RowMatch } from './matching';
import type { Sheet, SheetRow } from './model';
import { isTotal } from './totals';

export interface MatchOptions {
  skipUnknown?: boolean;
  createNs?: boolean;
}

/** Returns a function that gives a row its agent, or else tells `findings` why it has none. */
export function rowAgents(
  sheet: Sheet,
  columns: Columns,
  fleet: Fleet,
  { skipUnknown, createNs }: MatchOptions,
  findings: SheetProblems,
): (row: SheetRow) => RowMatch | undefined {
  const matcher = new Matcher(fleet, sheet.isForeign);
  // Asking the fleet for a name that it lacks takes a pass over it. Once is enough to learn that
  // the token can see every name.
  let seesAllNames = false;

  return (row) => {
    const identity = identityOf(row, columns);
    const label = identity.name || identity.host || identity.uuid;
    const skip = (reason: 'total' | 'unknown'): undefined => {
      findings.passedOver.push({ reason, row: row.row, agent: label || undefined });
    };
    const sumsUp = (): boolean => !sheet.isForeign && isTotal(sheet, columns, row, label);

    function match(): RowMatch | undefined {
      assertCalculated(label);
      const found = matcher.match(identity);
      if (found) return found;
      if (sumsUp()) return skip('total');
      if (seesAllNames && label && !createNs) return skip('unknown');
      return matcher.insist(identity, createNs);
    }

    function onError(error: CliError): undefined {
      if (error.code === 'not-found' && sumsUp()) return skip('total');
      if (error.code === 'not-found' && skipUnknown) {
        seesAllNames ||= identity.uuid === '' || (Boolean(sheet.isForeign) && identity.name !== '');
        return skip('unknown');
      }
      const column = sheet.isForeign ? undefined : identity.column.title;
      findings.problem({ row: row.row, column }, error);
    }

    return catching(match, onError);
  };
}
