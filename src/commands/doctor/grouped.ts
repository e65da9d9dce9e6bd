import type { Message, Text } from '../../core/language';
import { common } from '../../core/messages';
import { groupBy } from '../../core/values/collections';
import { byText } from '../../core/values/text';
import type { Line } from '../../core/view';
import { type Finding, messageOf } from '../../features/doctor/finding';
import { msg } from '../../features/doctor/messages';
import { pathByName } from '../../plan/names';
import type { Snapshot } from '../../server/snapshot';

const MOST_PLACES = 10;
const COLOURS = { error: 'red', warning: 'yellow', info: 'cyan' } as const;

type ForThisServer = (command: string) => string;

/** One command for a whole group, if there is one. */
function fixForAll(group: Finding[]): string | undefined {
  return (
    group[0]?.fixAll ?? (group.every(({ autoFix }) => autoFix) ? 'ngkv doctor --fix' : undefined)
  );
}

function groupLines(snapshot: Snapshot, group: Finding[], forThisServer: ForThisServer): Line[] {
  const fixLine = (indent: string, label: Message, command: string): Line => [
    indent,
    { text: label, colour: 'dim' },
    ` ${forThisServer(command)}`,
  ];
  const placeOf = ({ namespace, key }: Finding): string =>
    pathByName(snapshot, { namespace, key: key ?? undefined });
  const first = group[0] as Finding;
  const { severity, explanation, fix } = first;
  const heading = (text: Text): Line => [
    { text: msg[severity], colour: COLOURS[severity] },
    ' ',
    { text, colour: 'bold' },
  ];
  if (group.length === 1) {
    const message = { prose: messageOf(first), indent: '  ' };
    return [heading(placeOf(first)), message, fixLine('  ', msg.fix, fix)];
  }

  const fixAll = fixForAll(group);
  const shown = group.toSorted((a, b) => byText(placeOf(a), placeOf(b))).slice(0, MOST_PLACES);
  const more = group.length - shown.length;
  const linesOf = (each: Finding): Line[] => [
    ['  ', { text: placeOf(each), colour: 'bold' }],
    ...(each.detail ? [{ prose: each.detail, indent: '    ' }] : []),
    ...(fixAll ? [] : [fixLine('    ', msg.fix, each.fix)]),
  ];
  const isOnlyNames = fixAll !== undefined && shown.every(({ detail }) => !detail);
  return [
    heading(msg.inPlaces({ count: group.length })),
    { prose: explanation, indent: '  ' },
    ...(isOnlyNames
      ? [{ prose: common.list({ items: shown.map(placeOf) }), indent: '  ' }]
      : shown.flatMap(linesOf)),
    ...(more > 0 ? [['  ', msg.morePlaces({ count: more })]] : []),
    ...(fixAll ? [fixLine('  ', msg.fixAll, fixAll)] : []),
  ];
}

/** For a terminal: like findings together, and the worst last, where they stay on the screen. */
export function groupedLines(
  snapshot: Snapshot,
  worstFirst: Finding[],
  forThisServer: ForThisServer,
): Line[] {
  const groups = groupBy(worstFirst, ({ severity, explanation, fixAll }) =>
    JSON.stringify([severity, explanation, fixAll]),
  );
  return [...groups.values()]
    .reverse()
    .flatMap((group) => [...groupLines(snapshot, group, forThisServer), '']);
}
