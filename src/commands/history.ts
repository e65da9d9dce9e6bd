import { keyChanges, mayHaveChanged } from '../changes/model';
import { describeChanges, masked } from '../changes/view';
import type { Context } from '../cli/context';
import { formatTime } from '../conventions/dates';
import { parseCount } from '../conventions/decimals';
import { entries, entryWithId } from '../history/entries';
import type { Entry } from '../history/entry';
import { escapeControls } from '../values/text';

function stateOf({ changes, undone, undoes }: Entry & { undone: boolean }): string {
  if (undone) return 'undone';
  if (changes.some(({ status }) => status !== 'applied')) return 'incomplete';
  return undoes ? `undoes ${undoes}` : '';
}

function newest<T>(all: Iterable<T>, count = Infinity): T[] {
  const taken: T[] = [];
  for (const each of all) if (taken.push(each) === count) break;
  return taken;
}

export async function history(
  { out }: Context,
  { id, limit }: { id?: string; limit?: string },
): Promise<void> {
  const warn = (text: string): void => out.warn(text);
  const listed =
    id === undefined
      ? newest(entries(warn), parseCount(limit, '--limit'))
      : [entryWithId(id, warn)];
  if (out.wantsJson) {
    out.json(
      listed.map(({ version: _, ...entry }) => ({
        ...entry,
        changes: entry.changes.map((change) => masked(out, change)),
      })),
    );
    return;
  }
  const [entry] = listed;
  if (!entry) return out.note('The history is empty.');
  if (id !== undefined) {
    const heading = [entry.id, formatTime(Date.parse(entry.time)), entry.server, stateOf(entry)]
      .join('  ')
      .trim();
    const made = entry.changes
      .filter(mayHaveChanged)
      .flatMap((change) =>
        change.op === 'delete-namespace' ? [change, ...keyChanges(change)] : change,
      );
    const changes = await describeChanges(out, made, out.paint);
    return out.write(`${escapeControls(heading)}\n${escapeControls(entry.command)}\n\n${changes}`);
  }
  await out.table(
    [
      { title: 'id' },
      { title: 'time' },
      { title: 'server', least: 16, dispensable: 2 },
      { title: 'command', least: 18 },
      { title: 'changes', align: 'right' },
      { title: 'state', dispensable: 1 },
    ],
    listed.map((each) => [
      each.id,
      { text: formatTime(Date.parse(each.time)), piped: each.time },
      each.server,
      { text: each.command.replace(/^ngkv /, ''), piped: each.command },
      String(each.changes.length),
      stateOf(each),
    ]),
  );
}
