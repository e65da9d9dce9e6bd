import { FIELD } from '../../core/conventions/catalogue';
import { mayBeMonths } from '../../core/conventions/cycles';
import { halfWidth } from '../../core/conventions/decimals';
import { usageError } from '../../core/errors';
import type { Agent } from '../fleet/agent';
import type { Columns } from './columns';
import type { SheetProblems } from './findings';
import { msg } from './messages';
import type { SheetRow } from './model';

/**
 * For a sheet that a person made: returns a check of each row's cycle, which refuses a bare 1, 3 or
 * 12 under a title with no unit. It is said once, since one title mends all the rows.
 */
export function bareCycleCheck(
  { used }: Columns,
  findings: SheetProblems,
): (row: SheetRow, agent: Agent) => void {
  const column = used.get(FIELD.cycle.key);
  let isSaid = false;
  return ({ row, cells }, { values }) => {
    if (!column || column.counts || /days/i.test(column.title) || isSaid) return;
    const count = Number(halfWidth(cells[column.index] ?? '').replace(',', '.'));
    if (!mayBeMonths(count) || count === values.get(column.key)) return;
    const { title } = column;
    const [months, years, days] = /\p{Script=Han}/u.test(title)
      ? [`${title}（月）`, `${title}（年）`, `${title}（天）`]
      : [`${title} (months)`, `${title} (years)`, `${title} (days)`];
    const hint = msg.titleWithUnit({ months, years, days });
    findings.problem({ row, column: title }, usageError(msg.bareCycle({ count }), hint));
    isSaid = true;
  };
}
