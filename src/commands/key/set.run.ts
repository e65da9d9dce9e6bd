import { typeFor } from '../../core/conventions/values';
import { attempt, CliError, usageError } from '../../core/errors';
import type { Message, Text } from '../../core/language';
import { JSON_NUMBER, type Json, parseNumber, sameValue, toJson } from '../../core/values/json';
import { memberAt, pointerText } from '../../core/values/pointer';
import { escapeDocument } from '../../core/values/text';
import { msg as plan } from '../../plan/messages';
import {
  type Intent,
  pathOf,
  type Risk,
  risk,
  type SetIntent,
  set as setTo,
} from '../../plan/model';
import { isWiped } from '../../plan/risks';
import type { Handler } from '../define';
import type { Session } from '../session';
import { carryOut } from '../writing/carry-out';
import { prepare } from '../writing/prepare';
import { LOOK_FIRST, replacingMember } from './member';
import type * as commands from './set';
import { msg } from './set.messages';
import { assertKey, assertNoAgentsName, readTyped } from './shared';

type Input = NonNullable<typeof commands.set.input>;

/**
 * Whether the text is what `key get` prints for this value. Reading a file drops a byte-order mark.
 */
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
    throw usageError(msg.valueOrFile, msg.howToPipe);
  }
  const intentFor = (text: string, source: 'file' | 'argument'): SetIntent => {
    const reading = readTyped(input, text);
    // jq prints `null` for a path that is not there.
    const isNull = source === 'file' && reading.value === null;
    const fromEmpty = text.trim() === '' ? source : isNull ? 'null' : undefined;
    return setTo(ns, key, { ...reading, fromEmpty });
  };
  if (file === undefined) return { intent: () => intentFor(value as string, 'argument') };
  const { readValueFile, valueIn } = await import('../../state/local/input');
  const text = await readValueFile(file, { surroundings, encoding });
  const isFree = !input.type && !typeFor(ns, key);
  return {
    intent: () => intentFor(valueIn(file, text), 'file'),
    printed: isFree ? text : undefined,
  };
}

/** The key, or its member, for a message. */
function placeOf({ ns: namespace, key, path }: Input): Text {
  const whole = pathOf({ namespace, key });
  return path ? msg.member({ pointer: pointerText(path), path: whole }) : whole;
}

/** `--if-value` also takes what `key get` printed, and a number in any spelling. */
function assertHolds(now: Json | undefined, input: Input, text: string): void {
  const isNumber = JSON_NUMBER.test(text) && sameValue(now, parseNumber(text));
  if (now === text || isNumber || sameValue(now, readTyped(input, text).value)) return;
  const problem = now === undefined ? msg.absent : msg.otherValue;
  throw new CliError('refused', problem({ place: placeOf(input) }));
}

export const set: Handler<typeof commands.set> = async (session, input) => {
  const { ns, key, path, ifAbsent, ifValue } = input;
  assertKey(key);
  const { intent, printed } = await given(session, input);
  // Text that is no value may still be what `key get` printed for a string, such as `{broken`.
  const wanted = printed === undefined ? intent() : attempt(intent);
  const dependsOnRead = ifAbsent || ifValue !== undefined || path !== undefined;
  const snapshot = await session.snapshot({ namespace: ns, key });
  const risks: Risk[] = [];
  let idle: Message | undefined;

  function decide(): Intent[] {
    if (dependsOnRead) snapshot.need(ns, key);
    const now = memberAt(snapshot.exact(ns, key), path ?? []);
    if (ifValue !== undefined && snapshot.exists(ns) !== false) assertHolds(now, input, ifValue);
    if (printed !== undefined && now !== undefined && isPrinted(printed, now)) return [];
    const final = wanted ?? intent();
    if (ifAbsent && now !== undefined) {
      idle = msg.exists({ place: placeOf(input) });
      return [];
    }
    if (!path) return [final];
    const source = final.fromEmpty;
    if (source && isWiped(now, source))
      risks.push(
        risk('empty-value', plan.replacesWithEmpty({ path: placeOf(input), source }), [final]),
      );
    return [setTo(ns, key, { value: replacingMember(snapshot, input, path, final.value) })];
  }
  const touched = wanted ?? setTo(ns, key, { value: null });
  const made = await prepare(session, snapshot, [touched], input, {
    create: input.createNs,
    decide,
    risks: () => risks,
  });
  await assertNoAgentsName(session, made);
  return carryOut(session, made, input, { idle, rerun: path && (() => LOOK_FIRST) });
};
