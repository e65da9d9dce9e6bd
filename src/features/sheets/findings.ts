import { CliError, inOneLine } from '../../core/errors';
import { entryOf } from '../../core/values/collections';
import { plural } from '../../core/values/text';
import type { Sheet } from './model';

/** Why a row or a cell was not taken as it is written. */
export type Reason =
  | 'newer'
  | 'unchecked'
  | 'retired'
  | 'respelt'
  | 'unencoded'
  | 'unknown'
  | 'total'
  | 'unusable'
  | 'no-place';

const REASONS: Record<Reason, { noun: string; why: string; hint?: string }> = {
  newer: {
    noun: 'unedited cell',
    why: 'where the server has a newer value, or has deleted it',
    hint: '--overwrite makes the sheet win.',
  },
  unchecked: {
    noun: 'private cell',
    why: 'where the server differs, since only the machine that made the export can tell an edit from an old value',
    hint: 'Import the sheet there, or use agent set. --overwrite makes the whole sheet win.',
  },
  respelt: {
    noun: 'cell',
    why: 'that a spreadsheet seems to have respelt, as 007 to 7',
    hint: 'To make exactly that change, use agent set or key set.',
  },
  unencoded: {
    noun: 'cell',
    why: 'where saving seems to have turned a character into ?',
    hint: 'Of a price only the currency is passed over: check it. Save sheets as .xlsx or "CSV UTF-8". To store a ?, use agent set.',
  },
  retired: {
    noun: 'row',
    why: 'whose agent has been retired',
    hint: 'To restore them, add --deleted and --overwrite.',
  },
  unknown: { noun: 'row', why: 'matching no agent' },
  total: { noun: 'row', why: 'of totals' },
  'no-place': {
    noun: 'cell',
    why: 'naming no country or city that ngkv knows',
    hint: "To set the region, write the country's code or name.",
  },
  unusable: { noun: 'value', why: 'that cannot be carried over' },
};

export interface SheetPlace {
  row: number;
  column?: string;
  /** The name of the row's agent, or what the row calls it. */
  agent?: string;
}

export interface PassedOver extends SheetPlace {
  reason: Reason;
  detail?: string;
}

/** A sheet's problems and what was passed over, each with its row and column. */
export class SheetProblems {
  readonly problems: CliError[] = [];
  readonly passedOver: PassedOver[] = [];

  constructor(
    private readonly sheet: Sheet,
    private readonly name: string,
  ) {}

  inWords({ row, column, agent }: SheetPlace): string {
    const [rowWord, columnWord] = this.sheet.isForeign ? ['entry ', ''] : ['row ', 'column '];
    const place = `${rowWord}${row}${column === undefined ? '' : `, ${columnWord}${column}`}`;
    return agent ? `${place} (${agent})` : place;
  }

  /** `fleet.csv: row 2, column price` */
  origin(place: SheetPlace): string {
    return `${this.name}: ${this.inWords(this.sheet.isForeign ? place : { ...place, agent: '' })}`;
  }

  problem(place: SheetPlace, error: CliError): void {
    const text = [inOneLine(error), ...error.details].join(' ');
    this.problems.push(new CliError(error.code, `${this.origin(place)}: ${text}`));
  }

  /** One note for each reason, which names every row or cell. */
  notes(): string[] {
    const byReason = new Map<Reason, string[]>();
    for (const each of this.passedOver) {
      const detail = each.detail ? `: ${each.detail}` : '';
      entryOf(byReason, each.reason, () => []).push(this.inWords(each) + detail);
    }
    return [...byReason].map(([reason, places]) => {
      const { noun, why, hint } = REASONS[reason];
      const message = `Passed over ${plural(places.length, noun)} ${why}: ${places.join('; ')}.`;
      return inOneLine({ text: message, hint });
    });
  }
}
