import { keyChanges } from '../../changes/model';
import { mayHaveChanged } from '../../changes/steps';
import { changesAsJson, describeChanges } from '../../changes/view';
import { formatLocalTime, formatTime } from '../../conventions/dates';
import type { Secrets } from '../../conventions/secrets';
import { CliError, usageError } from '../../errors';
import { entries, entryWithId, type Recorded } from '../../history/entries';
import { summaryOf } from '../../history/summary';
import { Guarded, type ListColumn, type Part, table } from '../../view/model';
import type { Handler } from '../define';
import { narrower } from './filter';
import type * as commands from './history';

function stateOf({ changes, undone, undoes, elsewhere, isRunning }: Recorded): string {
  if (isRunning) return 'running';
  if (undone === 'whole') return 'undone';
  if (changes.some(({ status }) => status !== 'applied')) return 'incomplete';
  if (undoes) return `undoes ${undoes}`;
  return undone ? 'partly taken back' : elsewhere ? 'elsewhere' : '';
}

function asJson({
  version: _,
  pid: __,
  isRunning: ___,
  undone,
  changes,
  ...entry
}: Recorded): object {
  return { ...entry, changes: changesAsJson(changes), undone: undone === 'whole' };
}

function listParts(listed: Recorded[], isTerminal: boolean): Part[] {
  if (listed.length === 0) return [{ say: 'The history is empty, or nothing in it matches.' }];
  const id = { title: 'id', cell: (each: Recorded) => each.id };
  const state = { title: 'state', dispensable: 1, cell: stateOf };
  const columnsFor = (secrets: Secrets): ListColumn<Recorded>[] => {
    const change = {
      title: 'change',
      least: 30,
      cell: (each: Recorded) => summaryOf(each, secrets),
    };
    if (!isTerminal) {
      const plain = (['time', 'server', 'command'] as const).map((title) => ({
        title,
        cell: (each: Recorded) => each[title],
      }));
      return [
        id,
        ...plain,
        { title: 'changes', cell: ({ changes }) => String(changes.length) },
        state,
        change,
      ];
    }
    return [
      id,
      { title: 'time', cell: ({ time }) => formatLocalTime(Date.parse(time)) },
      {
        title: 'server',
        least: 7,
        dispensable: 2,
        cell: ({ context, server }) => context ?? server.replace(/^https?:\/\//, ''),
      },
      change,
      {
        title: 'command',
        least: 18,
        dispensable: 3,
        cell: ({ command }) => command.replace(/^ngkv /, ''),
      },
      state,
    ];
  };
  return [new Guarded(async (secrets) => [table(columnsFor(secrets), listed)])];
}

function entryParts(entry: Recorded, format: (time: number) => string): Part[] {
  const { id, time, since, server, context, command, changes, names } = entry;
  const when = `${since ? `between ${format(Date.parse(since))} and ` : ''}${format(Date.parse(time))}`;
  const heading = [id, when, context ? `${context} (${server})` : server, stateOf(entry)]
    .join('  ')
    .trim();
  const made = changes
    .filter(mayHaveChanged)
    .flatMap((change) =>
      change.op === 'delete-namespace' ? [change, ...keyChanges(change)] : change,
    );
  return [{ lines: [heading, command, ''] }, describeChanges(made, names)];
}

export const history: Handler<typeof commands.history> = async (session, input) => {
  const narrow = await narrower(session, input);
  if (input.id !== undefined) {
    const entry = narrow(entryWithId(input.id, session));
    if (!entry)
      throw new CliError(
        'not-found',
        `Nothing in ${input.id} matches.`,
        `See all of it: ngkv history ${input.id}`,
      );
    return {
      json: () => [asJson(entry)],
      parts: () => entryParts(entry, formatLocalTime),
      piped: () => entryParts(entry, formatTime),
      showsSecrets: input.secrets,
    };
  }
  if (input.secrets) throw usageError('--secrets shows the values of one entry.', 'Give its ID.');
  const listed: Recorded[] = [];
  for (const entry of entries(session)) {
    const narrowed = narrow(entry);
    if (narrowed && listed.push(narrowed) === input.limit) break;
  }
  return {
    json: () => listed.map(asJson),
    parts: () => listParts(listed, true),
    piped: () => listParts(listed, false),
  };
};
