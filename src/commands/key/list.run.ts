import { MARKER } from '../../core/conventions/namespaces';
import { typeFor, valueInWords } from '../../core/conventions/values';
import { bare, type Json, plain } from '../../core/values/json';
import { byText, shorten, showName, showPath, sortedEntries } from '../../core/values/text';
import { type Cell, Guarded, type ListColumn, type Part, table } from '../../core/view';
import { msg as serverMsg } from '../../server/messages';
import { deniedRead, NoSuchNamespace } from '../../server/read-errors';
import type { Handler } from '../define';
import { leftOutNotes } from '../save-export';
import type { Session } from '../session';
import type * as commands from './list';
import { msg } from './messages';
import { assertPrefix } from './shared';

/**
 * The keys under a prefix. A narrow token gets those that it may read, and is told so unless
 * `quiet`.
 */
export async function readUnder(
  session: Session,
  namespace: string,
  prefix: string,
  quiet = false,
): Promise<Map<string, Json>> {
  const snapshot = await session.snapshot();
  await snapshot.loadUnder(prefix, [namespace]);
  if (snapshot.exists(namespace) === false) throw new NoSuchNamespace(namespace);
  const values = new Map(snapshot.exactEntries(namespace));
  if (snapshot.isComplete(namespace, prefix)) return values;
  if (!snapshot.mayReadUnder(namespace, prefix))
    throw deniedRead(serverMsg.mayNotRead({ path: showPath(namespace, `${prefix}*`) }));
  if (!quiet) session.note(msg.readsOnlySome({ namespace }));
  return values;
}

async function keysUnder(session: Session, namespace: string, prefix: string): Promise<string[]> {
  const snapshot = await session.snapshot();
  const keys = await snapshot.keysOf(namespace);
  if (snapshot.exists(namespace) === false) throw new NoSuchNamespace(namespace);
  // Permission to read keys is enough to name them.
  return (
    keys?.filter((key) => key.startsWith(prefix)) ?? [
      ...(await readUnder(session, namespace, prefix)).keys(),
    ]
  );
}

/** A stored value in a table: in words where it has them, and in red when it is invalid. */
function valueCell(namespace: string, key: string, value: Json): Cell {
  const type = typeFor(namespace, key);
  const isInvalid = type && !type.isValid(plain(value));
  const text =
    isInvalid || type?.inWords ? valueInWords(type, plain(value)) : shorten(bare(value), 400);
  return {
    text,
    piped: bare(value),
    colour: isInvalid ? 'red' : undefined,
    of: [{ namespace, key, value }],
  };
}

export const list: Handler<typeof commands.list> = async (
  session,
  { ns: namespace, prefix = '', ...input },
) => {
  assertPrefix(prefix);
  const isListed = (key: string): boolean => input.all || key !== MARKER;
  const orNone = (count: number, part: Part): Part[] => [count === 0 ? { say: msg.noKeys } : part];
  const showsSecrets = input.secrets;
  if (!input.values) {
    const keys = (await keysUnder(session, namespace, prefix)).filter(isListed).sort(byText);
    return {
      json: () => keys,
      parts: () => orNone(keys.length, { lines: keys.map(showName) }),
      piped: () => [{ lines: keys }],
      showsSecrets,
    };
  }

  const entries = sortedEntries(await readUnder(session, namespace, prefix)).filter(([key]) =>
    isListed(key),
  );
  const columns: ListColumn<[string, Json]>[] = [
    { title: msg.key, least: 44, cell: ([key]) => ({ text: showName(key), piped: key }) },
    { title: msg.value, least: 16, cell: ([key, value]) => valueCell(namespace, key, value) },
  ];
  return {
    // A mask in the place of a value could be written back, so JSON leaves secrets out.
    json: () =>
      new Guarded((secrets) => {
        const hidden = new Set(
          entries.filter(
            ([key, value]) => secrets.covers(namespace, key, value) || secrets.areIn(key),
          ),
        );
        leftOutNotes([...hidden].map(([key]) => key)).forEach(session.note);
        return Object.fromEntries(entries.filter((entry) => !hidden.has(entry)));
      }),
    parts: () => orNone(entries.length, table(columns, entries)),
    piped: () => [table(columns, entries)],
    showsSecrets,
  };
};
