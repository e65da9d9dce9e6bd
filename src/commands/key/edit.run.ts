import { typeFor, valueAsText } from '../../core/conventions/values';
import { bare, type Json, plain, toJson } from '../../core/values/json';
import { ngkvCommand } from '../../core/values/shell';
import { type Intent, set } from '../../plan/model';
import { NoSuchNamespace } from '../../server/read-errors';
import { editText } from '../../ui/editing/editor';
import type { Handler } from '../define';
import { carryOut } from '../writing/carry-out';
import { prepare } from '../writing/prepare';
import type * as commands from './edit';
import { msg } from './messages';
import { assertKey, assertNoAgentsName, readTyped, type Typing } from './shared';

/**
 * A free-form value keeps its kind: text stays text whatever it looks like, and broken JSON is no
 * text.
 */
function presentation(
  { ns, key, type }: Typing,
  value: Json | undefined,
): { kind: Typing['type']; shown: string } {
  if (value === undefined) return { kind: type, shown: '' };
  const conventional = typeFor(ns, key);
  if (conventional && !type)
    return { kind: undefined, shown: valueAsText(conventional, plain(value)) };
  const kind = type ?? (typeof value === 'string' ? 'string' : 'json');
  return { kind, shown: kind === 'json' ? toJson(value, 2) : bare(value) };
}

export const edit: Handler<typeof commands.edit> = async (session, input) => {
  const { ns, key, createNs: create } = input;
  assertKey(key);
  const snapshot = await session.unlockedSnapshot();
  await snapshot.loadKeys([{ namespace: ns, key }]);
  if (snapshot.exists(ns) === false && !create) throw new NoSuchNamespace(ns, msg.howToCreate);
  snapshot.need(ns, key);

  const { kind, shown } = presentation(input, snapshot.exact(ns, key));
  // Editors end a file with a line break, which is not part of the value unless the value had one.
  const endsLine = shown.endsWith('\n');
  const text = endsLine || shown === '' ? shown : `${shown}\n`;
  const isText = kind ? kind === 'string' : typeFor(ns, key)?.kind === 'text';
  function intentsFor(typed: string): Intent[] {
    if (typed === text) return [];
    // Emptying the draft is how people back out of an editor. Only text can be meant to be empty.
    if (typed.trim() === '' && !isText) {
      session.note(msg.emptyDraft({ command: ngkvCommand('key del', [ns, key]) }));
      return [];
    }
    const reading = readTyped(
      { ...input, type: kind },
      endsLine ? typed : typed.replace(/\r?\n$/, ''),
    );
    return [set(ns, key, { ...reading, fromEmpty: typed.trim() === '' ? 'file' : undefined })];
  }

  return editText(session, {
    text,
    extension: kind === 'json' ? 'json' : /custom_(head|body)$/.test(key) ? 'html' : 'txt',
    parse: async (typed) => prepare(session, snapshot, intentsFor(typed), input, { create }),
    async save(made) {
      await assertNoAgentsName(session, made);
      return carryOut(session, made, input);
    },
  });
};
