import { createPrompt, useState } from '@inquirer/core';
import { afterKey, type FormField, type FormState, lineOf, searchResults } from './form-state';
import { ask, type Screen, setLine, useKeys } from './keyboard';
import { choiceLines, windowStart } from './picker';
import { cutTo, roomIn, widthOf } from './width';

interface Form extends Screen {
  fields: FormField[];
}

const KEYS = '↑↓ move · Enter next · Esc restore · Ctrl-S review · Ctrl-C cancel';
const MOST_CHOICES = 5;

function labelOf({ fields }: Form, { label }: FormField): string {
  return `${label.padEnd(Math.max(...fields.map((each) => each.label.length)))}  `;
}

/** A field without the cursor, on one line. */
function restingLine(form: Form, field: FormField, text: string): string {
  const { paint } = form;
  const changed = text !== field.initial;
  const head = `${changed ? paint.yellow('•') : ' '} ${labelOf(form, field)}`;
  const room = roomIn(form.surroundings.stderr).columns - widthOf(head);
  const value = cutTo(room, text || '-');
  const notes = [field.noteOn(text), changed && `was ${field.initial || 'empty'}`]
    .filter(Boolean)
    .join(' · ');
  const left = room - widthOf(value);
  const colour = changed ? paint.yellow : text ? paint.reset : paint.dim;
  return head + colour(value) + (notes && left > 6 ? paint.dim(cutTo(left, `  ${notes}`)) : '');
}

/** The field with the cursor, and what stands under it: a search's results, a problem, or help. */
function activeLines(
  form: Form,
  field: FormField,
  { texts, active, term, marked }: FormState,
): [string, ...string[]] {
  const { paint } = form;
  const label = labelOf(form, field);
  const indent = ' '.repeat(label.length);
  const text = texts[active] ?? '';
  const line = paint.cyan.bold(`❯ ${label}`) + (term || text);
  const choices = searchResults(field, term);
  if (choices) return [line, ...choiceLines(choices, marked, MOST_CHOICES, form, indent)];
  const problem = field.problemOf(text);
  if (problem) return [line, paint.red(`  ✗ ${problem}`)];
  const help = [field.noteOn(text), field.help].filter(Boolean).join(' · ');
  return [line, paint.dim(cutTo(roomIn(form.surroundings.stderr).columns, `  ${indent}${help}`))];
}

const form = createPrompt<string[], Form>((config, done) => {
  const { fields, paint } = config;
  const [state, setState] = useState<FormState>({
    texts: fields.map(({ initial }) => initial),
    active: 0,
    term: '',
    marked: 0,
  });
  useKeys(lineOf(fields, state), (key, editor) => {
    const next = afterKey(fields, state, key, editor.line);
    if (next.active !== state.active || editor.line !== lineOf(fields, next))
      setLine(editor, lineOf(fields, next));
    if (next.active < fields.length) setState(next);
    else done(next.texts);
    return next.active === fields.length;
  });

  const [line, ...under] = activeLines(config, fields[state.active] as FormField, state);
  const resting = fields.map((field, i) => restingLine(config, field, state.texts[i] ?? ''));
  // What scrolls off the screen cannot be drawn again, so a short terminal shows only the nearest fields.
  const size = Math.max(1, roomIn(config.surroundings.stderr).rows - MOST_CHOICES - 3);
  const start = windowStart(state.active, fields.length, size);
  const keys = paint.dim(cutTo(roomIn(config.surroundings.stderr).columns, `  ${KEYS}`));
  return [
    [...resting.slice(start, state.active), line].join('\n'),
    [...under, ...resting.slice(state.active + 1, start + size), ' ', keys].join('\n'),
  ];
});

/** All the fields on one screen, each checked at every key. Returns their texts, and leaves nothing on the screen. */
export function askForm(config: Form): Promise<string[]> {
  return ask(config.surroundings, (options) =>
    form(config, { ...options, clearPromptOnDone: true }),
  );
}
