import { createPrompt, useState } from '@inquirer/core';
import { afterKey, type FormState, lineOf } from './form-state';
import { drawForm, type Form } from './form-view';
import { ask, setLine, type Terminal, useKeys } from './keyboard';
import { msg } from './messages';
import { roomIn } from './width';

const form = createPrompt<string[] | undefined, Form & Terminal>((config, done) => {
  const { fields } = config;
  const [state, setState] = useState<FormState>({
    texts: config.texts ?? fields.map(({ initial }) => initial),
    active: 0,
    term: '',
    marked: 0,
  });
  useKeys(lineOf(fields, state), (key, editor) => {
    if (config.isOneOfMany && key.ctrl && key.name === 'x') {
      done(undefined);
      return true;
    }
    const next = afterKey(fields, state, key, editor.line);
    if (next.active !== state.active || editor.line !== lineOf(fields, next))
      setLine(editor, lineOf(fields, next));
    if (next.active < fields.length) setState(next);
    else done(next.texts);
    return next.active === fields.length;
  });
  const keys = msg.formKeys({ isOneOfMany: Boolean(config.isOneOfMany) });
  return drawForm({ ...config, keys, room: roomIn(config.surroundings.stderr) }, state);
});

/**
 * All the fields on one screen, each checked at every key. Returns their texts, or nothing if the
 * form is skipped, and leaves nothing on the screen.
 */
export function askForm(config: Form & Terminal): Promise<string[] | undefined> {
  return ask(config.surroundings, (options) =>
    form(config, { ...options, clearPromptOnDone: true }),
  );
}
