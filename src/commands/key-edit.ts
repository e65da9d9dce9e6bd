import { type Intent, set } from '../changes/model';
import { makePlan } from '../changes/plan';
import { readFor } from '../changes/read';
import { invalidInput, write } from '../changes/write';
import type { Context } from '../cli/context';
import { typeFor, valueAsText } from '../conventions/values';
import { noSuchNamespace } from '../nodeget/snapshot';
import { editText } from '../terminal/editor';
import { bare, toJson } from '../values/json';
import { assertKey } from './key-reading';
import { type KeyInput, readTyped } from './key-set';

export async function edit(context: Context, input: KeyInput): Promise<void> {
  const { ns, key, validate, createNs: create } = input;
  assertKey(key);
  const snapshot = await context.snapshot();
  await readFor([set(ns, key, { value: null })], snapshot);
  if (snapshot.exists(ns) === false && !create) throw noSuchNamespace(ns, 'Add --create-ns to create it.');
  const current = snapshot.need(ns, key);

  // A free-form value keeps its kind: text stays text whatever it looks like, and broken JSON is not taken for text.
  const conventional = input.type ? undefined : typeFor(ns, key);
  const kind =
    input.type ?? (conventional || current === undefined ? undefined : typeof current === 'string' ? 'string' : 'json');
  const shown =
    current === undefined
      ? ''
      : kind === 'json'
        ? toJson(current, 2)
        : conventional
          ? valueAsText(conventional, current)
          : bare(current);
  // Editors end a file with a line break, which is not part of the value unless the value had one.
  const endsLine = shown.endsWith('\n');
  const text = endsLine || shown === '' ? shown : `${shown}\n`;

  await editText<Intent[]>(context, {
    text,
    extension: kind === 'json' ? 'json' : /custom_(head|body)$/.test(key) ? 'html' : 'txt',
    parse(typed) {
      if (typed === text) return [];
      const intents = [
        set(ns, key, readTyped({ ...input, type: kind }, endsLine ? typed : typed.replace(/\r?\n$/, ''))),
      ];
      const { problems } = makePlan(intents, snapshot, { create, validate });
      if (problems.length > 0) throw invalidInput(problems);
      return intents;
    },
    save: (intents) => write(context, { intents, snapshot, create, edited: 'in-editor' }, input),
  });
}
