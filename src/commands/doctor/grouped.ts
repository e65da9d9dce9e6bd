import { pathOf } from '../../changes/model';
import { agentName } from '../../changes/names';
import { type Finding, messageOf } from '../../doctor/finding';
import type { Snapshot } from '../../nodeget/snapshot';
import { groupBy } from '../../values/collections';
import { plural } from '../../values/text';
import type { Line } from '../../view/model';

const COLOURS = { error: 'red', warning: 'yellow', info: 'cyan' } as const;

function fixLine(indent: string, label: string, command: string): Line {
  return [indent, { text: label, colour: 'dim' }, ` ${command}`];
}

function groupLines(snapshot: Snapshot, group: Finding[]): Line[] {
  const placeOf = ({ namespace, key }: Finding): string =>
    pathOf({ namespace: agentName(snapshot, namespace) ?? namespace, key: key ?? undefined });
  const first = group[0] as Finding;
  const { severity, gist, fix, fixAll } = first;
  const heading = (text: string): Line => [
    { text: severity, colour: COLOURS[severity] },
    ' ',
    { text, colour: 'bold' },
  ];
  if (group.length === 1) {
    const message = { prose: messageOf(first), indent: '  ' };
    return [heading(placeOf(first)), message, fixLine('  ', 'fix:', fix)];
  }
  return [
    heading(`in ${plural(group.length, 'place')}`),
    ...group.flatMap((each): Line[] => [
      ['  ', { text: placeOf(each), colour: 'bold' }],
      ...(each.detail ? [{ prose: each.detail, indent: '    ' }] : []),
      ...(fixAll ? [] : [fixLine('    ', 'fix:', each.fix)]),
    ]),
    { prose: `For each: ${gist}`, indent: '  ' },
    ...(fixAll ? [fixLine('  ', 'fix all:', fixAll)] : []),
  ];
}

/** For a terminal: like findings together, and the worst last, where they stay on the screen. */
export function groupedLines(snapshot: Snapshot, worstFirst: Finding[]): Line[] {
  const groups = groupBy(worstFirst, ({ severity, gist, fixAll }) => severity + gist + fixAll);
  return [...groups.values()].reverse().flatMap((group) => [...groupLines(snapshot, group), '']);
}
