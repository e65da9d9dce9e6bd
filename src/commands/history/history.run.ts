import { formatLocalTime, formatTime } from '../../core/conventions/dates';
import type { Secrets } from '../../core/conventions/secrets';
import { CliError, usageError } from '../../core/errors';
import { plural } from '../../core/values/text';
import { Guarded, type ListColumn, type Part, table } from '../../core/view';
import { keyChanges } from '../../plan/model';
import { mayHaveChanged } from '../../plan/steps';
import { changesAsJson, describeChanges } from '../../plan/view';
import { entries, entryWithId, type Recorded } from '../../state/history/entries';
import { summaryOf } from '../../state/history/summary';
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

function columnsInPipe(secrets: Secrets): ListColumn<Recorded>[] {
  return [
    ...(['id', 'time', 'server', 'command'] as const).map((title) => ({
      title,
      cell: (each: Recorded) => each[title],
    })),
    { title: 'changes', cell: ({ changes }) => String(changes.length) },
    { title: 'state', cell: stateOf },
    { title: 'change', cell: (each) => summaryOf(each, secrets) },
  ];
}

/** Of many changes the first says little, so the command stands for them. */
function inBrief(entry: Recorded, secrets: Secrets): string {
  const { length } = entry.changes;
  if (entry.elsewhere || entry.undoes || (length > 0 && length <= 4))
    return summaryOf(entry, secrets);
  return `${entry.command.replace(/^ngkv | --[a-z-]+/g, '')}: ${plural(length, 'change')}`;
}

/**
 * The state leads the change, so that no terminal is too narrow to show that a write was undone.
 */
function columnsOnTerminal(secrets: Secrets, listed: Recorded[]): ListColumn<Recorded>[] {
  const hasOneAddress = listed.every(({ server }) => server === listed[0]?.server);
  const address = (server: string): string =>
    hasOneAddress ? '' : server.replace(/^https?:\/\//, '');
  return [
    { title: 'id', cell: ({ id }) => id },
    { title: 'time', dispensable: 1, cell: ({ time }) => formatLocalTime(Date.parse(time)) },
    {
      title: 'server',
      least: 15,
      dispensable: 2,
      cell: ({ context, server }) => context ?? address(server),
    },
    {
      title: 'change',
      least: 30,
      cell(each) {
        const state = stateOf(each);
        const text = `${state && `(${state}) `}${inBrief(each, secrets)}`;
        return { text, colour: each.undone === 'whole' ? 'dim' : undefined };
      },
    },
    {
      title: 'command',
      least: 40,
      dispensable: 3,
      cell: ({ command }) => command.replace(/^ngkv /, ''),
    },
  ];
}

function listParts(listed: Recorded[], isTerminal: boolean): Part[] {
  if (listed.length === 0) return [{ say: 'The history is empty, or nothing in it matches.' }];
  const columns = isTerminal ? columnsOnTerminal : columnsInPipe;
  return [new Guarded(async (secrets) => [table(columns(secrets, listed), listed)])];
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
