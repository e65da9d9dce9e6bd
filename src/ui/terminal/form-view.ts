import type { Message } from '../../core/language';
import { common } from '../../core/messages';
import { choiceLines, windowStart } from './choices';
import { type FormField, type FormState, searchResults } from './form-state';
import type { Terminal } from './keyboard';
import { msg } from './messages';
import { cutTo, padTo, type Room, widthOf } from './width';

export interface Form extends Omit<Terminal, 'surroundings'> {
  /** Lines that stay above the fields. */
  heading: string[];
  fields: FormField[];
  /** What was typed before, when the form is opened again. */
  texts?: string[];
  /** It is one of several, so it can be skipped. */
  isOneOfMany?: boolean;
}

/** A form with its space, and the line that lists its keys. */
type Placed = Form & { room: Room; keys: Message };

/** With this many, all of an agent's own fields fit on a screen of 80 by 24. */
const MOST_CHOICES = 4;
const WIDEST_LABEL = 26;

function labelOf({ fields, room }: Placed, { label }: FormField): string {
  const widest = Math.min(WIDEST_LABEL, Math.floor(room.columns / 2));
  const width = Math.min(widest, Math.max(...fields.map((each) => widthOf(each.label))));
  return `${padTo(width, cutTo(width, label))}  `;
}

function shown({ words }: Placed, { isToggle }: FormField, text: string): string {
  return isToggle ? words(msg.toggle({ isOn: text === 'yes' })) : text;
}

/** A field without the cursor, on one line. */
function restingLine(form: Placed, field: FormField, text: string, texts: string[]): string {
  const { paint } = form;
  const changed = text !== field.initial;
  const head = `${changed ? paint.yellow('•') : ' '} ${labelOf(form, field)}`;
  const room = form.room.columns - widthOf(head);
  const value = cutTo(room, shown(form, field, text) || field.placeholder || '-');
  const former = changed && (shown(form, field, field.initial) || field.placeholder);
  const notes = [field.noteOn(text, texts), former && form.words(msg.was({ value: former }))]
    .filter(Boolean)
    .join(' · ');
  const left = room - widthOf(value);
  const colour = changed ? paint.yellow : text ? paint.reset : paint.dim;
  return head + colour(value) + (notes && left > 6 ? paint.dim(cutTo(left, `  ${notes}`)) : '');
}

/** The field with the cursor, and what stands under it: a search's results, a problem, or help. */
function activeLines(
  form: Placed,
  field: FormField,
  { texts, active, term, marked }: FormState,
): [string, ...string[]] {
  const { paint } = form;
  const label = labelOf(form, field);
  const indent = ' '.repeat(widthOf(label));
  const text = texts[active] ?? '';
  const line = paint.cyan.bold(`❯ ${label}`) + (term || shown(form, field, text));
  const choices = searchResults(field, term);
  if (choices) return [line, ...choiceLines(choices, marked, MOST_CHOICES, form, indent)];
  const problem = field.problemOf(text, texts);
  if (problem) return [line, paint.red(`  ✗ ${problem}`)];
  const help = [field.noteOn(text, texts), field.help].filter(Boolean);
  const room = form.room.columns - indent.length - 2;
  const lines = widthOf(help.join(' · ')) <= room ? [help.join(' · ')] : help;
  return [line, ...lines.map((each = '') => paint.dim(`  ${indent}${cutTo(room, each)}`))];
}

/**
 * The most rows that lines take. inquirer may move a long word to a new row, and add one for the
 * cursor.
 */
function heightOf(lines: string[], columns: number): number {
  const rowsFor = (width: number): number => (width > columns ? Math.ceil(width / columns) + 2 : 1);
  return lines.reduce((sum, line) => sum + rowsFor(widthOf(line)), 0);
}

/**
 * The screen above the cursor and below it. What scrolls off cannot be drawn again, so it must all
 * fit.
 */
export function drawForm(form: Placed, state: FormState): [string, string] {
  const { fields, paint, words } = form;
  const { active, texts } = state;
  const { rows, columns } = form.room;
  const heading = form.heading.map((line, i) => (i ? paint.dim : paint.bold)(cutTo(columns, line)));
  const own = activeLines(form, fields[active] as FormField, state);
  const [line, ...under] = own;
  // Room is kept for a search's results, so that the fields do not jump when they come.
  const taken = heading.length + Math.max(heightOf(own, columns) - 1, MOST_CHOICES) + 2;
  const size = Math.max(1, rows - taken);
  const start = windowStart(active, fields.length, size);
  const resting = (from: number, to: number): string[] =>
    fields
      .slice(from, to)
      .map((field, i) => restingLine(form, field, texts[from + i] ?? '', state.texts));
  const below = fields.length - start - size;
  const more = [
    ...(start > 0 ? [msg.moreAbove({ count: start })] : []),
    ...(below > 0 ? [msg.moreBelow({ count: below })] : []),
  ];
  const footer = [common.list({ items: more }), form.keys].map((text) =>
    paint.dim(cutTo(columns, `  ${words(text)}`)),
  );
  return [
    [...heading, ...resting(start, active), line].join('\n'),
    [...under, ...resting(active + 1, start + size), ...footer].join('\n'),
  ];
}
