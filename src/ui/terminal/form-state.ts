import type { Key } from 'node:readline';
import { type Choice, clamp, stepOf } from './choices';

/**
 * One line of a form. Its value is text: typed, or `yes` and `no` for a toggle, or found by a
 * search.
 */
export interface FormField {
  label: string;
  initial: string;
  /** Stands for a stored value that is not shown, while the line is empty. */
  placeholder?: string;
  help: string;
  isToggle?: boolean;
  /** It holds what people write down for themselves, which a shared screen hides. */
  isRemark?: boolean;
  /** Typing searches these, and does not edit the value. */
  choicesFor?(term: string): Choice<string>[];
  /** What a text means, to stand beside it. That may depend on the form's other texts. */
  noteOn(text: string, texts: string[]): string | undefined;
  problemOf(text: string, texts: string[]): string | undefined;
  /** All the form's texts once this field is left, since what it says may fill in others. */
  settle(text: string, texts: string[]): string[];
}

export interface FormState {
  texts: string[];
  /** The field that has the cursor; one past the last when the form is finished. */
  active: number;
  /** What has been typed into a search, and which of its results is marked. */
  term: string;
  marked: number;
}

/** What the line editor holds in this state. */
export function lineOf(fields: FormField[], { texts, active, term }: FormState): string {
  const field = fields[active];
  return !field || field.isToggle ? '' : field.choicesFor ? term : (texts[active] ?? '');
}

/** `undefined` while no search is under way. */
export function searchResults(field: FormField, term: string): Choice<string>[] | undefined {
  return term.trim() === '' ? undefined : field.choicesFor?.(term.trim());
}

function toggled(text: string, { name = '' }: Key): string {
  if (['y', 't', '1'].includes(name)) return 'yes';
  if (['n', 'f', '0'].includes(name)) return 'no';
  return ['space', 'left', 'right'].includes(name) ? (text === 'yes' ? 'no' : 'yes') : text;
}

/**
 * The state after a key, where `line` is what the line editor made of it. No field is left while it
 * is invalid.
 */
export function afterKey(fields: FormField[], state: FormState, key: Key, line: string): FormState {
  const { texts, active, term, marked } = state;
  const field = fields[active];
  if (!field || key.name === 'nothing') return state;
  const text = texts[active] ?? '';
  const withText = (next: string): FormState => ({
    texts: texts.with(active, next),
    active,
    term: '',
    marked: 0,
  });
  const choices = searchResults(field, term);
  const step = stepOf(key);

  if (key.name === 'escape') return withText(field.initial);
  if (choices && step && key.name !== 'tab')
    return { ...state, marked: clamp(marked + step, choices.length) };
  const finishes = key.ctrl && key.name === 's';
  if (finishes || step || key.name === 'return') {
    const answer = choices ? choices[marked]?.value : text;
    if (answer === undefined || field.problemOf(answer, texts)) return state;
    return {
      ...withText(answer),
      texts: field.settle(answer, texts.with(active, answer)),
      active: finishes ? fields.length : step ? clamp(active + step, fields.length) : active + 1,
    };
  }
  if (field.isToggle) return withText(toggled(text, key));
  if (!field.choicesFor) return withText(line);
  const erases =
    key.name === 'backspace' || key.name === 'delete' || (key.ctrl && key.name === 'u');
  if (term === '' && erases) return withText('');
  return line === term ? state : { ...state, term: line, marked: 0 };
}
