import { FIELD, ruleNamed } from '../../core/conventions/catalogue';
import { halfWidth } from '../../core/conventions/decimals';
import { isEmptyCell } from './model';

const PLACEHOLDER = /^(n ?\/ ?a|n\.a\.?|na|none|tb[ad]|unknown|[/\\]|[暂暫]?[无無]|未知|待定)$/i;

/** Words that are a value in one kind of column: Namibia, and an expiry of never. */
const MEANINGFUL: Record<string, string> = { region: 'NA', date: 'NONE' };

/** Whether a cell says nothing. Where any text is a value, as in a remark, `n/a` is one too. */
export function saysNothing(key: string, cell = ''): boolean {
  if (isEmptyCell(cell)) return true;
  const kind = ruleNamed(key)?.type?.kind ?? 'text';
  if (kind === 'list' || (kind === 'text' && key !== FIELD.unit.key)) return false;
  const text = halfWidth(cell).trim();
  return PLACEHOLDER.test(text) && text.toUpperCase() !== MEANINGFUL[kind];
}
