import type { Change } from '../changes/model';
import { usageError } from '../errors';
import type { Agent } from '../fleet/agent';
import type { Fleet } from '../fleet/fleet';
import { HIDDEN } from '../nodeget/snapshot';
import type { Json } from '../values/json';
import { markOf } from './baseline';
import { comparable } from './cells';
import type { Findings, Place } from './findings';
import type { RowPast } from './ledger';
import type { Agreement } from './past-imports';

/** A value that a sheet gives a key. */
export interface Wish {
  agent: Agent;
  key: string;
  value: Json;
  place: Place;
}

/** Weighs each value of a sheet against the stored one and against what both were before. */
export class Wishes {
  readonly toWrite: Wish[] = [];
  /** Changed both in the sheet and on the server. */
  readonly conflicts: Wish[] = [];
  private readonly agreements: Agreement[] = [];
  private readonly said = new Map<string, { text: string; row: number }>();

  constructor(
    private readonly fleet: Fleet,
    private readonly findings: Findings,
    private readonly overwrite = false,
  ) {}

  /** Whether nothing newer can be lost, or the sheet is to win. A hidden key may be newer. */
  takesUnedited({ uuid, values }: Agent, key: string): boolean {
    return this.overwrite || (!values.has(key) && this.fleet.snapshot.get(uuid, key) !== HIDDEN);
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
      this.toWrite.push(wish);
    }
    if (past.sheet && !cell?.isAgreed(text)) {
      this.agreements.push({ sheet: past.sheet, uuid: agent.uuid, key, mark: markOf(key, text) });
    }
  }
}
