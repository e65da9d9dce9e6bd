import type { CliError, ErrorCode } from '../../core/errors';
import type { Message, Text } from '../../core/language';
import { at, sentences } from '../../core/messages';
import { groupBy } from '../../core/values/collections';
import { msg } from './messages';
import type { Sheet } from './model';

/** Why a row or a cell was not taken as it is written. */
export type Reason =
  | 'newer'
  | 'unchecked'
  | 'retired'
  | 'renamed'
  | 'respelt'
  | 'unencoded'
  | 'unknown'
  | 'total'
  | 'unusable'
  | 'no-place';

export interface SheetPlace {
  row: number;
  column?: string;
  /** The name of the row's agent, or what the row calls it. */
  agent?: string;
}

export interface PassedOver extends SheetPlace {
  reason: Reason;
  detail?: Message;
}

/** A sheet's problems and what was skipped, each with its row and column. */
export class SheetProblems {
  readonly problems: { code: ErrorCode; text: Message }[] = [];
  readonly passedOver: PassedOver[] = [];

  constructor(
    private readonly sheet: Sheet,
    private readonly name: Text,
  ) {}

  /** `row 2, column price (oslo)` */
  where({ row, column, agent }: SheetPlace): Message {
    return (this.sheet.isForeign ? msg.entry : msg.row)({ row, column, agent });
  }

  /** `fleet.csv: row 2, column price` */
  origin(place: SheetPlace): Message {
    return at(this.name, this.where(this.sheet.isForeign ? place : { ...place, agent: '' }));
  }

  problem(place: SheetPlace, { code, text, hint, details }: CliError): void {
    this.problems.push({ code, text: at(this.origin(place), sentences(text, hint, ...details)) });
  }

  /** One note for each reason, which names every row or cell. */
  notes(): Message[] {
    return [...groupBy(this.passedOver, ({ reason }) => reason)].map(([reason, all]) => {
      const places = all.map((each) =>
        each.detail ? at(this.where(each), each.detail) : this.where(each),
      );
      return msg[reason === 'no-place' ? 'noPlace' : reason]({ places });
    });
  }
}
