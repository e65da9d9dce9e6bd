import { FIELD } from '../../core/conventions/catalogue';
import { expiryTime, movesBack, relativeDay } from '../../core/conventions/dates';
import { msg as conventions } from '../../core/conventions/messages';
import { hasLoneMark, styleBeside } from '../../core/conventions/money';
import { REGION_CODES } from '../../core/conventions/regions';
import { MASK, maskShapes } from '../../core/conventions/secret-signs';
import { agrees } from '../../core/conventions/typed-fields';
import { valueInWords } from '../../core/conventions/values';
import type { Text, Words } from '../../core/language';
import { common } from '../../core/messages';
import { plain } from '../../core/values/json';
import { escapeControls } from '../../core/values/text';
import type { FormField } from '../terminal/form-state';
import { type Editable, type EditStyle, type Edits, isRemark } from './fields';
import { asLine, hasEscapes, initialLine, isTooLong, problemIn, readLine } from './lines';
import { msg } from './messages';
import { regionChoices } from './region-search';

/** These take words, such as `年付` and `+1y`, and then show what will be stored. */
const TAKE_WORDS = [FIELD.price, FIELD.unit, FIELD.cycle, FIELD.expiry].map(({ key }) => key);

const HELP = new Map([
  [FIELD.region.key, msg.regionHelp],
  [FIELD.price.key, msg.priceHelp],
  [FIELD.cycle.key, msg.cycleHelp],
  [FIELD.expiry.key, msg.expiryHelp],
]);

/**
 * The lines of an agent's form, and what they mean. A line that is left as it was is no edit, valid
 * or not.
 */
export class AgentForm {
  readonly fields: FormField[];

  constructor(
    private readonly editables: Editable[],
    private readonly typing: EditStyle,
    private readonly words: Words,
  ) {
    this.fields = editables.map((field) => this.formField(field));
  }

  edits(texts: string[]): Edits {
    const edits: Edits = new Map();
    for (const [i, field] of this.editables.entries()) {
      const text = texts[i] ?? '';
      if (text === initialLine(field) || (field.isSecret && text.trim() === '')) continue;
      edits.set(field.key, readLine(field, text, this.styleOf(field, text, texts)).get(field.key));
    }
    return edits;
  }

  /** A price is read in the currency on the Currency line. */
  private styleOf({ key }: Editable, text: string, texts: string[]): EditStyle {
    if (key !== FIELD.price.key) return this.typing;
    return { ...this.typing, ...styleBeside(texts[this.indexOf(FIELD.unit.key)], text) };
  }

  private indexOf(key: string): number {
    return this.editables.findIndex((field) => field.key === key);
  }

  private problemOf(field: Editable, text: string, texts: string[]): Text | undefined {
    const own =
      text === initialLine(field)
        ? undefined
        : problemIn(field, text, this.styleOf(field, text, texts));
    if (own || field.key !== FIELD.unit.key) return own;
    // Another currency can make the price that was typed ambiguous.
    const at = this.indexOf(FIELD.price.key);
    const price = this.editables[at];
    return (
      price && this.problemOf(price, texts[at] ?? '', texts.with(this.indexOf(field.key), text))
    );
  }

  /** What a line says, if that is valid. */
  private meaning(field: Editable, text: string, texts: string[]): Edits {
    const style = this.styleOf(field, text, texts);
    const isValid = !problemIn(field, text, { ...style, validate: true });
    return isValid ? readLine(field, text, style) : new Map();
  }

  /**
   * The texts once a line is left: words give way to values, and a price fills in what it names.
   */
  private settled(field: Editable, text: string, texts: string[]): string[] {
    const said = this.meaning(field, text, texts);
    return this.editables.map((each, i) => {
      const [value, current = ''] = [said.get(each.key), texts[i]];
      if (value === undefined) return current;
      const line = asLine(each, value);
      // A price whose meaning a later currency could change stays as it was typed.
      const isOpen = hasLoneMark(line) || (hasLoneMark(text) && !said.has(FIELD.unit.key));
      if (each.key === FIELD.price.key && isOpen) return current;
      // Retyping a value that is stored with the wrong type must count as an edit.
      if (each === field) return line === initialLine(each) && isInvalid(each) ? current : line;
      // `$` in a price does not overrule an `HKD` that was typed for it.
      const own =
        current === initialLine(each)
          ? undefined
          : this.meaning(each, current, texts).get(each.key);
      return own !== undefined && agrees(each.key, value, own) ? current : line;
    });
  }

  private noteOn(field: Editable, text: string, texts: string[]): Text | undefined {
    if (text === initialLine(field) && isInvalid(field)) return msg.invalidAsStored;
    if (field.key === FIELD.region.key)
      return REGION_CODES.includes(text) ? conventions.regionName({ code: text }) : undefined;
    if (!TAKE_WORDS.includes(field.key) || text === '') return undefined;
    const said = this.meaning(field, text, texts);
    const own = said.get(field.key);
    if (own === undefined) return undefined;
    const isWords = text !== initialLine(field) && text.trim() !== asLine(field, own);
    const values = this.editables.flatMap(({ key, type }): Text | Text[] => {
      const value = isWords ? said.get(key) : undefined;
      if (value === undefined) return [];
      return value === ''
        ? msg.none
        : typeof value === 'string'
          ? value
          : valueInWords(type, value);
    });
    const time = field.key === FIELD.expiry.key ? expiryTime(own) : undefined;
    if (time !== undefined) values.push(relativeDay(time, this.typing.now));
    if (time !== undefined && movesBack(plain(field.stored), own)) values.unshift(msg.movesBack);
    return common.list({ items: values });
  }

  private formField(field: Editable): FormField {
    const { key, label, type, isSecret } = field;
    const initial = initialLine(field);
    return {
      label: escapeControls(this.words(label)),
      initial,
      placeholder: isSecret ? MASK : isTooLong(field) ? this.words(msg.long) : undefined,
      help: this.words(helpOn(field)),
      isToggle: type.kind === 'flag' && !isSecret,
      isRemark: isRemark(key),
      choicesFor: key === FIELD.region.key ? (term) => regionChoices(term, this.words) : undefined,
      noteOn: (text, texts) => this.words(this.noteOn(field, text, texts) ?? ''),
      problemOf: (text, texts) => {
        const problem = this.problemOf(field, text, texts);
        return problem && escapeControls(maskShapes(this.words(problem)));
      },
      settle: (text, texts) =>
        TAKE_WORDS.includes(key) && text !== initial ? this.settled(field, text, texts) : texts,
    };
  }
}

function isInvalid({ type, stored }: Editable): boolean {
  return stored !== undefined && !type.isValid(plain(stored));
}

function helpOn(field: Editable): Text {
  if (field.isSecret) return msg.secretHelp;
  if (isTooLong(field)) return msg.tooLongHelp;
  if (hasEscapes(field)) return msg.escapesHelp;
  return field.type.kind === 'flag'
    ? msg.flagHelp({ summary: field.summary })
    : (HELP.get(field.key) ?? field.summary);
}
