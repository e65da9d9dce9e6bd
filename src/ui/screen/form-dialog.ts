import { afterKey, type FormField, type FormState, lineOf } from '../terminal/form-state';
import { drawForm, type Form } from '../terminal/form-view';
import { type Room, widthOf } from '../terminal/width';
import type { Frame } from './alternate-screen';
import { edited, lineWith, type TypedLine, textOf } from './line';
import { msg } from './messages';
import type { FleetScreen } from './screen';
import { wrapped } from './text';

/** A hidden remark starts as an empty line, which leaves it as it is. */
function concealed(field: FormField, { style: { words } }: FleetScreen): FormField {
  return {
    ...field,
    initial: '',
    placeholder: words(msg.hidden),
    help: words(msg.remarkHelp),
    problemOf: (text, texts) => (text === '' ? undefined : field.problemOf(text, texts)),
  };
}

function frameOf(
  screen: FleetScreen,
  form: Form,
  state: FormState,
  line: TypedLine,
  isLeaving: boolean,
  { columns, rows }: Room,
): Frame {
  const keys = isLeaving ? msg.escapeAgain : msg.formKeys;
  const [above, below] = drawForm({ ...form, keys, room: { columns, rows: rows - 1 } }, state);
  const inRows = (text: string): string[] =>
    text.split('\n').flatMap((each) => wrapped(each, columns));
  const upToCursor = inRows(above.slice(0, above.length - line.after.length));
  const lines = [screen.titleBar(columns), ...inRows(`${above}\n${below}`)];
  // The keys stay on the last line, as in the list.
  const last = lines.pop() ?? '';
  return {
    lines: Array.from({ length: rows }, (_, i) => (i === rows - 1 ? last : (lines[i] ?? ''))),
    cursor: { row: upToCursor.length, column: widthOf(upToCursor.at(-1) ?? '') },
  };
}

/** The form of `agent edit` on the screen. Returns its texts, or nothing if it is left with Esc. */
export async function askForm(screen: FleetScreen, given: Form): Promise<string[] | undefined> {
  const fields = given.fields.map((field) =>
    field.isRemark && field.initial && !screen.showsRemarks ? concealed(field, screen) : field,
  );
  /** Gives the lines that are unchanged the text that they start with in the other set of fields. */
  const carried = (texts: string[], from: FormField[], to: FormField[]): string[] =>
    texts.map((text, i) => (text === from[i]?.initial ? (to[i]?.initial ?? '') : text));
  const typed = given.texts ?? given.fields.map(({ initial }) => initial);
  let state: FormState = {
    texts: carried(typed, given.fields, fields),
    active: 0,
    term: '',
    marked: 0,
  };
  let line = lineWith(lineOf(fields, state));
  let isLeaving = false;

  while (state.active < fields.length) {
    const shown = frameOf.bind(null, screen, { ...given, fields }, state, line, isLeaving);
    const press = await screen.display.nextKey(shown);
    const isChanged = fields.map(({ initial }, i) => state.texts[i] !== initial);
    // Esc resets a line that was changed. On any other it leaves, after a warning if edits would go.
    const leaves = press.name === 'escape' && !isChanged[state.active] && !state.term;
    if (leaves && (isLeaving || !isChanged.includes(true))) return undefined;
    isLeaving = leaves;
    line = edited(line, press);
    const next = afterKey(fields, state, press.key, textOf(line));
    if (next.active !== state.active || textOf(line) !== lineOf(fields, next))
      line = lineWith(lineOf(fields, next));
    state = next;
  }
  return carried(state.texts, fields, given.fields);
}
