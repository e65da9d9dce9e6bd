import { type Intent, set } from '../changes/model';
import { makePlan } from '../changes/plan';
import { readFor } from '../changes/read';
import { write } from '../changes/write';
import type { Context } from '../cli/context';
import { typeFor, valueAsText } from '../conventions/values';
import { noSuchNamespace } from '../nodeget/snapshot';
import { editText } from '../terminal/editor';
import { bare, type Json, toJson } from '../values/json';
import { type KeyInput, readTyped } from './key-set';
import { assertKey } from './key-shared';

/** A free-form value keeps its kind: text stays text whatever it looks like, and broken JSON is not taken for text. */
function presentation(
  { ns, key, type }: KeyInput,
  value: Json | undefined,
): { kind: KeyInput['type']; shown: string } {
  if (value === undefined) return { kind: type, shown: '' };
  const conventional = typeFor(ns, key);
  if (conventional && !type) return { kind: undefined, shown: valueAsText(conventional, value) };
  const kind = type ?? (typeof value === 'string' ? 'string' : 'json');
  return { kind, shown: kind === 'json' ? toJson(value, 2) : bare(value) };
}

export async function edit(context: Context, input: KeyInput): Promise<void> {
  const { ns, key, validate, createNs: create } = input;
  assertKey(key);
  const snapshot = await context.snapshot();
  await readFor([set(ns, key, { value: null })], snapshot);
  if (snapshot.exists(ns) === false && !create)
    throw noSuchNamespace(ns, 'Add --create-ns to create it.');
  const current = snapshot.need(ns, key);

  const { kind, shown } = presentation(input, current);
  // Editors end a file with a line break, which is not part of the value unless the value had one.
  const endsLine = shown.endsWith('\n');
  const text = endsLine || shown === '' ? shown : `${shown}\n`;

  await editText<Intent[]>(context, {
    text,
    extension: kind === 'json' ? 'json' : /custom_(head|body)$/.test(key) ? 'html' : 'txt',
    parse(typed) {
      if (typed === text) return [];
      const intents = [
        set(
          ns,
          key,
          readTyped({ ...input, type: kind }, endsLine ? typed : typed.replace(/\r?\n$/, '')),
        ),
      ];
      makePlan(intents, snapshot, { create, validate });
      return intents;
    },
    save: (intents) => write(context, { intents, snapshot, create, edited: 'in-editor' }, input),
  });
}
