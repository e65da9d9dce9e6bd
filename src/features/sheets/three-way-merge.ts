import { BILL_KEYS } from '../../core/conventions/catalogue';
import { typingProblem, writeProblem } from '../../core/conventions/checks';
import { typeFor } from '../../core/conventions/values';
import { usageError } from '../../core/errors';
import type { Json } from '../../core/values/json';
import type { Change, Risk } from '../../plan/model';
import { HIDDEN } from '../../server/snapshot';
import type { Agent } from '../fleet/agent';
import { setBackRisks } from '../fleet/expiry-risk';
import type { Fleet } from '../fleet/fleet';
import { comparable } from './cells';
import { markOf } from './export-marks';
import type { SheetPlace, SheetProblems } from './findings';
import type { RowBase } from './merge-base';
import { msg } from './messages';
import type { Agreement } from './past-imports';

/** A value that a sheet gives a key. */
export interface SheetValue {
  agent: Agent;
  key: string;
  value: Json;
  /** The value as `comparable` writes it. */
  text: string;
  place: SheetPlace;
}

/** An edit that cannot be written, because the server has changed too. */
export interface Conflict {
  edit: SheetValue;
  /** What the server has changed: the edit's own key, or another of the same bill. */
  changedKey: string;
}

/** `newer` and `unchecked` are the reasons for which a cell is skipped. */
type Outcome = 'same' | 'write' | 'conflict' | 'newer' | 'unchecked';

/** Decides each value of a sheet from three: the exported one, the cell's, and the server's. */
export class ThreeWayMerge {
  readonly toWrite: SheetValue[] = [];
  readonly conflicts: Conflict[] = [];
  /** What is written with no merge base to show that it is an edit. */
  private readonly baseless: SheetValue[] = [];
  private readonly agreements: Agreement[] = [];
  private readonly seen = new Map<string, SheetValue>();

  constructor(
    private readonly fleet: Fleet,
    private readonly findings: SheetProblems,
    private readonly options: { overwrite?: boolean; validate?: boolean },
  ) {}

  get risks(): Risk[] {
    const changes = this.baseless.map(({ agent, key, value }) => ({
      namespace: agent.uuid,
      key,
      before: agent.values.get(key),
      after: value,
    }));
    return setBackRisks(this.fleet.snapshot, changes);
  }

  /** The cells on which the sheet and the server have come to agree, once these were sent. */
  agreedAfter(changes: Change[]): Agreement[] {
    const unapplied = changes.filter(({ status }) => status !== 'applied');
    const missed = new Set(unapplied.map(({ namespace, key }) => namespace + key));
    return this.agreements.filter(({ uuid, key }) => !missed.has(uuid + key));
  }

  addRow(agent: Agent, values: SheetValue[], base: RowBase): void {
    const outcomes = new Map(values.map((each) => [each.key, this.outcomeOf(each, base)]));

    for (const each of values) {
      if (this.isRepeated(each)) continue;
      const { key, place } = each;
      const outcome = outcomes.get(key) as Outcome;
      const isBillEdit = outcome === 'write' && BILL_KEYS.includes(key);
      const rival = isBillEdit ? this.changedInBill(agent, outcomes, base) : undefined;
      if (outcome === 'conflict' || rival) {
        this.conflicts.push({ edit: each, changedKey: rival ?? key });
      } else if (outcome === 'newer' || outcome === 'unchecked') {
        this.findings.passedOver.push({ ...place, reason: outcome });
      } else if (outcome === 'same') {
        this.agreeOn(each, base);
      } else if (this.isValid(each)) {
        if (!base.cell(key)) this.baseless.push(each);
        this.toWrite.push(each);
        this.agreeOn(each, base);
      }
    }
  }

  private outcomeOf({ agent, key, value, text }: SheetValue, base: RowBase): Outcome {
    const stored = agent.values.get(key);
    if (stored !== undefined && (stored === value || comparable(key, stored) === text)) {
      return 'same';
    }
    const cell = base.cell(key);
    if (!cell || this.options.overwrite) return 'write';
    const isUnedited = cell.isUnedited(text);
    if (isUnedited === undefined) return 'unchecked';
    if (isUnedited) return 'newer';
    // A deletion is a change too. Of a key that the token may not read, no change is known.
    const isAgreed = this.isHidden(agent, key) || cell.isAgreed(comparable(key, stored));
    return isAgreed ? 'write' : 'conflict';
  }

  /**
   * The key of the bill, if any, that would not end up as the row shows it. Where the row has no
   * value for one, the export is all that its editor is sure to have seen.
   */
  private changedInBill(
    agent: Agent,
    outcomes: Map<string, Outcome>,
    base: RowBase,
  ): string | undefined {
    if (this.options.overwrite) return undefined;
    return BILL_KEYS.find((key) => {
      if (this.isHidden(agent, key)) return false;
      const outcome = outcomes.get(key);
      if (outcome) return outcome !== 'same' && outcome !== 'write';
      return base.cell(key)?.isExported(comparable(key, agent.values.get(key))) === false;
    });
  }

  private isHidden({ uuid, values }: Agent, key: string): boolean {
    return !values.has(key) && this.fleet.snapshot.get(uuid, key) === HIDDEN;
  }

  private agreeOn({ agent: { uuid }, key, text }: SheetValue, base: RowBase): void {
    if (!base.sheet || base.cell(key)?.isAgreed(text)) return;
    this.agreements.push({ sheet: base.sheet, uuid, key, mark: markOf(key, text) });
  }

  /** Whether an earlier row has given this key its value. */
  private isRepeated(each: SheetValue): boolean {
    const id = each.agent.uuid + each.key;
    const earlier = this.seen.get(id);
    if (!earlier) this.seen.set(id, each);
    else if (earlier.text !== each.text) {
      this.findings.problem(each.place, usageError(msg.repeatedAgent({ row: earlier.place.row })));
    }
    return earlier !== undefined;
  }

  /** Checked here and not left to the plan, so that problems come in the order of the rows. */
  private isValid({ agent: { uuid }, key, value, place }: SheetValue): boolean {
    if (this.options.validate === false) return true;
    const isSecret = this.fleet.snapshot.client.secrets.covers(uuid, key, value);
    const problem =
      (isSecret ? undefined : typingProblem(typeFor(uuid, key), value)) ??
      writeProblem(uuid, key, { value }, isSecret);
    if (problem) this.findings.problem(place, usageError(problem));
    return !problem;
  }
}
