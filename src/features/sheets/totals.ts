import { FIELD } from '../../core/conventions/catalogue';
import { halfWidth } from '../../core/conventions/decimals';
import { readPrice } from '../../core/conventions/money';
import { attempt } from '../../core/errors';
import type { Columns } from './columns';
import type { Sheet, SheetRow } from './model';

const LABEL =
  /^((grand |sub ?-?|monthly |yearly |annual )?totals?|sum|summe|gesamt(summe)?|(每?[月年]度?)?(合 ?[计計]|[总總] ?[计計价價额额和]|总费用|总支出|小[计計]|共[计計]|汇总))(?=$|[\s:(\d])/i;

/** Whether a row that matches no agent sums the others up: by its label, or by its amount. */
export function isTotal(sheet: Sheet, { used }: Columns, row: SheetRow, name: string): boolean {
  const labels = name === '' ? row.cells : [name];
  if (labels.some((cell) => LABEL.test(halfWidth(cell.trim())))) return true;
  if (name !== '' || row !== sheet.rows.at(-1) || sheet.rows.length < 2) return false;

  const priceAt = used.get(FIELD.price.key)?.index ?? -1;
  const priceOf = ({ cells }: SheetRow): number =>
    attempt(() => readPrice(cells[priceAt] ?? '')?.price) ?? 0;
  const sum = sheet.rows.slice(0, -1).reduce((total, each) => total + priceOf(each), 0);
  return sum > 0 && Math.abs(priceOf(row) - sum) < 0.01;
}
