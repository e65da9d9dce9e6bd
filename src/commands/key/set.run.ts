import { type Intent, type SetIntent, set as setTo } from '../../changes/model';
import { typeFor } from '../../conventions/values';
import { CliError, catching, usageError } from '../../errors';
import type { Snapshot } from '../../nodeget/snapshot';
import { JSON_NUMBER, type Json, parseNumber, sameValue, toJson } from '../../values/json';
import { escapeDocument } from '../../values/text';
import type { Handler } from '../define';
import type { Session } from '../session';
import { carryOut, plan } from '../writing/carry-out';
import type * as commands from './set';
import { assertKey, assertNoAgentsName, readTyped } from './shared';

type Input = NonNullable<typeof commands.set.input>;

/** Whether the text is what `key get` prints for this value. Reading a file drops a byte-order mark. */
function isPrinted(text: string, value: Json): boolean {
  const printed =
    typeof value === 'string' ? value.replace(/^\ufeff/, '') : escapeDocument(toJson(value));
  return text === printed || text === `${printed}\n`;
}

interface Given {
  /** Throws when the text is no value for this key. */
  intent(): SetIntent;
  /** A file's text, which for a free-form key may be only what `key get` printed. */
  printed?: string;
}

async function given({ surroundings }: Session, input: Input): Promise<Given> {
  const { ns, key, value, file, encoding } = input;
  if ((value === undefined) === (file === undefined)) {
    throw usageError('Give either a VALUE or --file.', 'To read standard input, use --file -');
  }
  const intentFor = (text: string, source: SetIntent['fromEmpty']): SetIntent =>
    setTo(ns, key, {
      ...readTyped(input, text),
      fromEmpty: text.trim() === '' ? source : undefined,
    });
  if (file === undefined) return { intent: () => intentFor(value as string, 'argument') };
  const { readValueFile, valueIn } = await import('../../local/input');
  const text = await readValueFile(file, { surroundings, encoding });
  const isFree = !input.type && !typeFor(ns, key);
  return {
    intent: () => intentFor(valueIn(file, text), 'file'),
    printed: isFree ? text : undefined,
  };
}

/** `--if-value` also takes what `key get` printed, and a number in any spelling. */
function assertHolds(snapshot: Snapshot, input: Input, text: string): void {
  const { ns, key } = input;
  const now = snapshot.need(ns, key);
  const isNumber = JSON_NUMBER.test(text) && sameValue(now, parseNumber(text));
  if (
    snapshot.exists(ns) === false ||
    now === text ||
    isNumber ||
    sameValue(now, readTyped(input, text).value)
  )
    return;
  const state = now === undefined ? 'is absent' : 'holds another value than --if-value';
  throw new CliError('refused', `${ns}/${key} ${state}; nothing was written.`);
}

export const set: Handler<typeof commands.set> = async (session, input) => {
  const { ns, key, ifAbsent, ifValue } = input;
  assertKey(key);
  const { intent, printed } = await given(session, input);
  // Text that is no value may still be what `key get` printed for a string, such as `{broken`.
  const wanted = printed === undefined ? intent() : catching(intent, () => {});
  const snapshot = await (ifAbsent || ifValue !== undefined
    ? session.snapshot()
    : session.glance());
  let idle: string | undefined;

  function decide(): Intent[] {
    if (ifValue !== undefined) assertHolds(snapshot, input, ifValue);
    const now = snapshot.exact(ns, key);
    if (printed !== undefined && now !== undefined && isPrinted(printed, now)) return [];
    const final = wanted ?? intent();
    if (!ifAbsent || snapshot.need(ns, key) === undefined) return [final];
    idle = `${ns}/${key} exists, and is left as it is.`;
    return [];
  }
  const touched = wanted ?? setTo(ns, key, { value: null });
  const made = await plan(session, snapshot, [touched], input, { create: input.createNs, decide });
  await assertNoAgentsName(session, made);
  return carryOut(session, made, input, { idle });
};
