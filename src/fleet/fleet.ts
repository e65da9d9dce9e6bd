import { FIELD, LIMIT_PREFIX, METADATA_PREFIX } from '../conventions/catalogue';
import { GLOBAL, isUuid } from '../conventions/namespaces';
import { CliError, usageError } from '../errors';
import { deniedRead, HIDDEN, type Snapshot } from '../nodeget/snapshot';
import { groupBy } from '../values/collections';
import { didYouMean, quote } from '../values/text';
import { type Agent, labelOf, nameOf } from './agent';
import { isGone, loadRoster, type Roster } from './roster';

export interface Reach {
  /** Deleted agents count too. Otherwise only a full UUID reaches one. */
  deleted?: boolean;
  /** A UUID that the server does not know is an agent that has yet to report. */
  createNs?: boolean;
}

export interface Extent {
  /** The agents that the command names. When all are full UUIDs, the others' metadata is not read. */
  only?: string[];
  /** Read retention limits too: the agents' and `global`'s. */
  withLimits?: boolean;
}

export const TO_PREPARE =
  'To prepare an agent ahead of its first report: ngkv agent meta set UUID --name NAME --create-ns';
const UUID_PREFIX = /^[0-9a-f]{8}[0-9a-f-]*$/;

/** The agents of one server with their metadata, and the ways in which people name them. */
export class Fleet {
  private byName?: Map<string | undefined, Agent[]>;

  private constructor(
    readonly snapshot: Snapshot,
    readonly roster: Roster,
    readonly agents: Agent[],
    private readonly reach: Reach,
  ) {}

  /** Two round trips, however large the fleet; one when agents are named by full UUID alone. */
  static async load(
    snapshot: Snapshot,
    reach: Reach,
    { only = [], withLimits }: Extent,
  ): Promise<Fleet> {
    const prefixes = withLimits ? [METADATA_PREFIX, LIMIT_PREFIX] : [METADATA_PREFIX];
    const read = (uuids: string[]): Promise<void> =>
      snapshot.load(
        uuids.flatMap((namespace) => prefixes.map((prefix) => ({ namespace, prefix }))),
      );
    const uuids = only.map((text) => text.toLowerCase()).filter(isUuid);
    const [roster] = await Promise.all([
      loadRoster(snapshot),
      read(uuids),
      snapshot.loadUnder(LIMIT_PREFIX, withLimits ? [GLOBAL] : []),
    ]);
    const reached = [...roster.states].filter(([, state]) => reach.deleted || !isGone(state));
    if (only.length === 0 || uuids.length < only.length) {
      if (!roster.isListed) {
        const hint =
          'Name agents by full UUID, or give the token the right to list agents or KV namespaces.';
        throw new CliError('denied', 'This token may not list agents.', hint);
      }
      await read(reached.map(([uuid]) => uuid));
    }
    const agents = reached.map(([uuid, state]) => ({ uuid, state, values: snapshot.values(uuid) }));
    return new Fleet(snapshot, roster, agents, reach);
  }

  /** Reads the metadata of any full UUIDs among these texts that has not been read. */
  readAlso(texts: string[]): Promise<void> {
    const uuids = texts.map((text) => text.trim().toLowerCase()).filter(isUuid);
    return this.snapshot.loadUnder(METADATA_PREFIX, uuids);
  }

  /** Those whose metadata the token may not read in full. */
  unread(agents: Agent[]): string[] {
    return agents.flatMap(({ uuid }) =>
      this.snapshot.isComplete(uuid, METADATA_PREFIX) ? [] : uuid,
    );
  }

  private withUuid(uuid: string): Agent {
    const exists = this.snapshot.exists(uuid);
    const state = this.roster.states.get(uuid);
    if (!state && exists === false && !this.reach.createNs) {
      throw new CliError(
        'not-found',
        `There is no agent ${uuid}${this.roster.hasDeleted ? '' : ' that this token can see'}.`,
        TO_PREPARE,
      );
    }
    return {
      uuid,
      state: state ?? (exists === false ? 'unreported' : 'unknown'),
      values: this.snapshot.values(uuid),
    };
  }

  withName(name: string, alsoByPrefix = false): Agent {
    this.byName ??= groupBy(this.agents, nameOf);
    const prefix = name.toLowerCase();
    const prefixed =
      alsoByPrefix && UUID_PREFIX.test(prefix)
        ? this.agents.filter(({ uuid }) => uuid.startsWith(prefix))
        : [];
    const [agent, ...others] = new Set([...(this.byName.get(name) ?? []), ...prefixed]);
    if (agent && others.length === 0) return agent;
    if (agent) {
      const candidates = [agent, ...others].map((each) => `${each.uuid}  ${nameOf(each) ?? ''}`);
      throw usageError(
        `${quote(name)} could be any of ${candidates.length} agents.`,
        'Name one by its UUID.',
        candidates,
      );
    }
    if (this.agents.some(({ uuid }) => this.snapshot.get(uuid, FIELD.name.key) === HIDDEN)) {
      throw deniedRead(
        `every agent's name, and ${quote(name)} is not among those that it may; use a UUID`,
      );
    }
    const hint =
      didYouMean(name, this.agents.map(labelOf)) ??
      'List them: ngkv agent list (--deleted shows deleted ones)';
    throw new CliError(
      'not-found',
      `There is no agent ${quote(name)}.`,
      this.reach.createNs ? TO_PREPARE : hint,
    );
  }

  /** By a UUID in any case, a unique name, or a unique UUID prefix of 8 characters or more. */
  find(text: string): Agent {
    return isUuid(text.toLowerCase())
      ? this.withUuid(text.toLowerCase())
      : this.withName(text, true);
  }
}
