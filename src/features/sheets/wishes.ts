import { FIELD } from '../../core/conventions/catalogue';
import { typingProblem, writeProblem } from '../../core/conventions/checks';
import { movesBack } from '../../core/conventions/dates';
import { typeFor } from '../../core/conventions/values';
import { usageError } from '../../core/errors';
import type { Json } from '../../core/values/json';
import { someOf } from '../../core/values/text';
import type { Change } from '../../plan/model';
import { HIDDEN } from '../../server/snapshot';
import { type Agent, labelOf } from '../fleet/agent';
import type { Fleet } from '../fleet/fleet';
import { markOf } from './baseline';
import { comparable } from './cells';
import type { SheetPlace, SheetProblems } from './findings';
import type { RowPast } from './ledger';
import type { Agreement } from './past-imports';

/** A value that a sheet gives a key. */
export interface Wish {
  agent: Agent;
  key: string;
  value: Json;
  place: SheetPlace;
}

/** Weighs each value of a sheet against the stored one and against what both were before. */
export class Wishes {
  readonly toWrite: Wish[] = [];
  /** Changed both in the sheet and on the server. */
  readonly conflicts: Wish[] = [];
  /** Agents whose expiry date moves back, with no baseline to show that it is an edit. */
  private readonly setBack: Agent[] = [];
  private readonly agreements: Agreement[] = [];
  private readonly said = new Map<string, { text: string; row: number }>();

  constructor(
    private readonly fleet: Fleet,
    private readonly findings: SheetProblems,
    private readonly options: { overwrite?: boolean; validate?: boolean },
  ) {}

  /** Whether nothing newer can be lost, or the sheet is to win. A hidden key may be newer. */
  takesUnedited({ uuid, values }: Agent, key: string): boolean {
    return (
      this.options.overwrite || (!values.has(key) && this.fleet.snapshot.get(uuid, key) !== HIDDEN)
    );
  }

  /** The cells on which the sheet and the server have come to agree, once these were sent. */
  agreedAfter(changes: Change[]): Agreement[] {
    const unapplied = changes.filter(({ status }) => status !== 'applied');
    const missed = new Set(unapplied.map(({ namespace, key }) => namespace + key));
    return this.agreements.filter(({ uuid, key }) => !missed.has(uuid + key));
  }

  /** Whether an earlier row has given this key its value. */
  private isRepeated({ agent, key, place }: Wish, text: string): boolean {
    const earlier = this.said.get(agent.uuid + key);
    if (!earlier) this.said.set(agent.uuid + key, { text, row: place.row });
    else if (earlier.text !== text) {
      this.findings.problem(
        place,
        usageError(`Row ${earlier.row} gives this agent another value.`),
      );
    }
    return earlier !== undefined;
  }

  /** Checked here and not left to the plan, so that problems come in the order of the rows. */
  private isValid({ agent: { uuid }, key, value, place }: Wish): boolean {
    if (this.options.validate === false) return true;
    const isSecret = this.fleet.snapshot.client.secrets.covers(uuid, key, value);
    const problem =
      (isSecret ? undefined : typingProblem(typeFor(uuid, key), value)) ??
      writeProblem(uuid, key, { value }, isSecret);
    if (problem) this.findings.problem(place, usageError(problem));
    return !problem;
  }

  get risks(): string[] {
    const names = this.setBack.map(labelOf);
    if (names.length === 0) return [];
    return [`moves the expiry date of ${someOf(names, 5)} back, undoing any renewal since`];
  }

  add(wish: Wish, past: RowPast): void {
    const { agent, key, value, place } = wish;
    const text = comparable(key, value);
    if (this.isRepeated(wish, text)) return;
    const stored = agent.values.get(key);
    const held = stored === value ? text : comparable(key, stored);
    const cell = past.cell(key);

    if (stored === undefined || held !== text) {
      if (cell && !this.takesUnedited(agent, key)) {
        if (cell.isUnedited(text)) {
          this.findings.passedOver.push({ ...place, reason: 'newer' });
          return;
        }
        if (stored !== undefined && !cell.isAgreed(held)) {
          this.conflicts.push(wish);
          return;
        }
      }
      if (!this.isValid(wish)) return;
      if (!cell && key === FIELD.expiry.key && movesBack(stored, value)) this.setBack.push(agent);
      this.toWrite.push(wish);
    }
    if (past.sheet && !cell?.isAgreed(text)) {
      this.agreements.push({ sheet: past.sheet, uuid: agent.uuid, key, mark: markOf(key, text) });
    }
  }
}
