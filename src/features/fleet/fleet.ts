import {
  FIELD,
  isAgentField,
  LIMIT_PREFIX,
  METADATA_PREFIX,
  PRIVATE_PREFIX,
} from '../../core/conventions/catalogue';
import { GLOBAL, isUuid } from '../../core/conventions/namespaces';
import { CliError } from '../../core/errors';
import type { Message } from '../../core/language';
import { sentences } from '../../core/messages';
import { groupBy, unique } from '../../core/values/collections';
import type { Report } from '../../server/machines';
import { deniedRead } from '../../server/read-errors';
import { HIDDEN, type Snapshot } from '../../server/snapshot';
import { type Agent, isReportKnown, KnownAgent, labelOf, nameOf } from './agent';
import { msg } from './messages';
import { ambiguousName, NoSuchAgent, nameHint } from './no-such-agent';
import { loadRates } from './rates';
import { isGone, loadReports, loadRoster, type Roster } from './roster';

/** Which agents count, beside the active ones. */
export interface Inclusion {
  /** Deleted agents count too. Otherwise only a full UUID reaches one. */
  deleted?: boolean;
  /**
   * So do those that are marked deleted and still have a namespace, as after a retirement that was
   * cut short.
   */
  halfRetired?: boolean;
  /** A UUID that the server does not know is an agent that has yet to report. */
  createNs?: boolean;
}

/** What to read of them. */
export interface LoadOptions {
  /** The agents that the command names. When all are full UUIDs, nothing of the others is read. */
  only?: string[];
  /** Read retention limits too: the agents' and `global`'s. */
  withLimits?: boolean;
  /** Read the dashboard's exchange rates too. */
  withRates?: boolean;
  /** Reports to read beside `system`, which host names come from. */
  reports?: Report[];
}

const UUID_PREFIX = /^[0-9a-f]{8}[0-9a-f-]*$/;
const FIELD_PREFIXES = [METADATA_PREFIX, PRIVATE_PREFIX];

async function readFields(
  snapshot: Snapshot,
  uuids: string[],
  prefixes = FIELD_PREFIXES,
): Promise<void> {
  await snapshot.loadWhatCanBe(
    uuids.flatMap((namespace) => prefixes.map((prefix) => ({ namespace, prefix }))),
  );
  for (const uuid of uuids) snapshot.assertDecodable(uuid, isAgentField);
}

/** The agents of one server with what is known of them, and the ways in which people name them. */
export class Fleet {
  private byName?: Map<string | undefined, Agent[]>;
  private byHost?: Map<string | undefined, Agent[]>;
  /** The time at which it was read. */
  readonly now: number;

  private constructor(
    readonly snapshot: Snapshot,
    readonly roster: Roster,
    readonly agents: Agent[],
    private readonly include: Inclusion,
  ) {
    this.now = snapshot.client.now();
  }

  /** Two round trips, however large the fleet; one when agents are named by full UUID alone. */
  static async load(
    snapshot: Snapshot,
    include: Inclusion,
    options: LoadOptions = {},
  ): Promise<Fleet> {
    const { only = [], withLimits } = options;
    const prefixes = withLimits ? [...FIELD_PREFIXES, LIMIT_PREFIX] : FIELD_PREFIXES;
    const reports = unique<Report>(['system', ...(options.reports ?? [])]);
    const uuids = only.map((text) => text.toLowerCase()).filter(isUuid);
    const [roster] = await Promise.all([
      loadRoster(snapshot),
      readFields(snapshot, uuids, prefixes),
      snapshot.machines.load(reports, { others: uuids }),
      snapshot.loadUnder(LIMIT_PREFIX, withLimits ? [GLOBAL] : []),
      options.withRates && loadRates(snapshot),
    ]);
    const included = [...roster.states].filter(
      ([uuid, state]) =>
        include.deleted || !isGone(state) || (include.halfRetired && snapshot.exists(uuid)),
    );
    const agents = included.map(([uuid, state]) => new KnownAgent(snapshot, uuid, state));
    if (only.length === 0 || uuids.length < only.length) {
      if (!roster.isListed) {
        throw new CliError('denied', msg.mayNotList, msg.useFullUuids);
      }
      await Promise.all([
        readFields(
          snapshot,
          agents.map(({ uuid }) => uuid),
          prefixes,
        ),
        loadReports(snapshot, reports, agents),
      ]);
    }
    return new Fleet(snapshot, roster, agents, include);
  }

  /** Reads the fields of any full UUIDs among these texts that have not been read. */
  readAlso(texts: string[]): Promise<void> {
    return readFields(this.snapshot, texts.map((text) => text.trim().toLowerCase()).filter(isUuid));
  }

  /** Reads the fields of the agents that were left unread because others were named by UUID. */
  readAll(): Promise<void> {
    return this.readAlso(this.agents.map(({ uuid }) => uuid));
  }

  /** Those whose metadata the token may not read in full. Private keys do not count. */
  unread(agents: Agent[]): string[] {
    return agents.flatMap(({ uuid }) =>
      this.snapshot.isComplete(uuid, METADATA_PREFIX) ? [] : uuid,
    );
  }

  private withUuid(uuid: string): Agent {
    const exists = this.snapshot.exists(uuid);
    const state = this.roster.states.get(uuid);
    if (!state && exists === false && !this.include.createNs) {
      const seesAll = this.roster.hasDeleted;
      throw new CliError('not-found', msg.noSuchUuid({ uuid, seesAll }), msg.toPrepare);
    }
    return new KnownAgent(
      this.snapshot,
      uuid,
      state ?? (exists === false ? 'unreported' : 'unknown'),
    );
  }

  /** The agents with this stored name; failing those, the nameless ones with this host name. */
  called(name: string): Agent[] {
    this.byName ??= groupBy(this.agents, nameOf);
    const named = this.byName.get(name);
    if (named) return named;
    this.byHost ??= groupBy(
      this.hidesNames() ? [] : (this.byName.get(undefined) ?? []),
      ({ hostname }) => hostname,
    );
    return this.byHost.get(name) ?? [];
  }

  private hidesNames(): boolean {
    return this.agents.some(({ uuid }) => this.snapshot.get(uuid, FIELD.name.key) === HIDDEN);
  }

  private notFound(name: string): CliError {
    if (this.hidesNames()) return deniedRead(msg.deniedNames({ name }));
    const usual = this.include.createNs ? msg.toPrepare : nameHint(name, this.agents);
    const delay = this.hostNameDelay(this.agents.filter((agent) => nameOf(agent) === undefined));
    return new NoSuchAgent(name, delay ? sentences(delay, usual) : usual);
  }

  /** Explains why some of these agents have no host name, if one has connected and sent none. */
  hostNameDelay(agents: Agent[]): Message | undefined {
    const waiting = agents.filter(
      (agent) =>
        agent.state === 'active' &&
        !agent.hostname &&
        isReportKnown(this.snapshot, agent, 'system'),
    );
    return waiting.length > 0 ? msg.noHostNameYet({ names: waiting.map(labelOf) }) : undefined;
  }

  withName(name: string, alsoByPrefix = false): Agent {
    const prefix = name.toLowerCase();
    const isPrefix = alsoByPrefix && UUID_PREFIX.test(prefix);
    const prefixed = isPrefix ? this.agents.filter(({ uuid }) => uuid.startsWith(prefix)) : [];
    const matches = unique([...this.called(name), ...prefixed]);
    const [agent] = matches;
    if (!agent) throw this.notFound(name);
    if (matches.length === 1) return agent;
    throw ambiguousName(name, matches);
  }

  /**
   * By a UUID in any case, a unique name or host name, or a unique UUID prefix of 8 characters or
   * more.
   */
  find(text: string): Agent {
    return isUuid(text.toLowerCase())
      ? this.withUuid(text.toLowerCase())
      : this.withName(text, true);
  }
}
