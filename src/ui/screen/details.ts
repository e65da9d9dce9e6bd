import type { Cell } from '../../core/view';
import { type Agent, thirdPartyKeys } from '../../features/fleet/agent';
import { cellOf, columnNamed } from '../../features/fleet/columns';
import { msg as fleetMsg } from '../../features/fleet/messages';
import { isRemark } from '../editing/fields';
import { cutTo, padTo, widthOf } from '../terminal/width';
import { msg } from './messages';
import { painted, type Style, wrapped } from './text';

/** What the list lacks or may have cut comes first, since a small screen has no room for all. */
const NAMES =
  'uuid hostname os provider tags note remark region cost expires due seen virtualization latitude longitude order'.split(
    ' ',
  );
const WIDEST_LABEL = 16;
const GAP = '   ';

export interface Detail {
  label: string;
  value: string;
}

/** All that is known of an agent, as safe text. */
export function detailsOf(
  agent: Agent,
  now: number,
  showsRemarks: boolean,
  style: Style,
): Detail[] {
  return [...NAMES, ...thirdPartyKeys([agent])].flatMap((name) => {
    const column = columnNamed(name, [agent]);
    const value = painted(cellOf(column, agent, { now, idLength: 8 }), style);
    if (widthOf(value) === 0) return [];
    const isHidden = !showsRemarks && isRemark(column.key ?? '');
    const label: Cell = { text: fleetMsg.columnTitle({ name }), colour: 'dim' };
    return {
      label: painted(label, style, WIDEST_LABEL),
      value: isHidden ? painted({ text: msg.remarkHidden, colour: 'dim' }, style) : value,
    };
  });
}

/** One under the other, for the side of a wide screen. */
export function detailsInColumn(details: Detail[], width: number): string[] {
  const indent = Math.max(...details.map(({ label }) => widthOf(label))) + 1;
  return details.flatMap(({ label, value }) =>
    wrapped(value, width - indent).map((row, i) => padTo(indent, i === 0 ? label : '') + row),
  );
}

/** Side by side, for under the list. */
export function detailsInRows(details: Detail[], width: number): string[] {
  const rows: string[] = [];
  for (const { label, value } of details) {
    const item = `${label} ${value}`;
    const last = rows.at(-1);
    if (last && widthOf(last + GAP + item) <= width) rows[rows.length - 1] = last + GAP + item;
    else rows.push(...wrapped(item, width));
  }
  return rows.map((row) => cutTo(width, row));
}
