import type { Context } from '../cli/context';
import { CliError, reasonOf } from '../errors';
import { type Recording, record } from '../history/record';
import { deniedRead, type Snapshot } from '../nodeget/snapshot';
import { withProgress } from '../terminal/progress';
import { plural } from '../values/text';
import { approve, type Edited, type Proposal, preview } from './approve';
import { locationRemarks } from './location-cron';
import { type Change, type Intent, pathOf, type WriteOptions } from './model';
import { makePlan } from './plan';
import { readFor } from './read';
import { risksOf } from './risks';
import { sendChanges, shortfall } from './send';
import { masked } from './view';

export interface Request {
  intents: Intent[];
  /** What the command has read already. */
  snapshot?: Snapshot;
  /** Create the namespaces that the keys need. */
  create?: boolean;
  /** Problems that the command found itself, to be reported together with those of validation. */
  problems?: string[];
  /** The command's own reason to confirm these changes, to follow the word "This". */
  risk?: (changes: Change[]) => string | undefined;
  /** A person made the intents from the snapshot, so time has passed. A form's are reviewed before saving. */
  edited?: Edited;
  /** The history entry that this reverses. */
  undoes?: string;
  /** What to do when only part was written, if running the command again is not it. */
  rerun?: string;
  /** The plan itself is the answer, so a value that cannot be read is a failure, and not a change. */
  comparesOnly?: boolean;
  /** What to say when there is nothing to change. */
  idle?: string;
  /** More members for the JSON report. */
  report?: Record<string, unknown>;
}

async function startRecording(
  context: Context,
  changes: Change[],
  request: Request,
  essential: boolean,
): Promise<Recording | undefined> {
  const client = await context.client();
  const [{ info }, serverUuid] = await Promise.all([client.identity(), client.serverUuid()]);
  const { command, out } = context;
  try {
    return record({
      connection: client.connection,
      tokenKey: info.token_key,
      serverUuid,
      command,
      changes,
      undoes: request.undoes,
    });
  } catch (error) {
    const cause = `The history cannot be written (${reasonOf(error)})`;
    if (!essential) return void out.warn(`${cause}, so this change cannot be undone.`);
    const hint =
      'Set XDG_STATE_HOME to a folder that can be written, or add --no-history to go ahead without undo.';
    throw new CliError('refused', `${cause}; nothing was changed.`, hint);
  }
}

async function planFor(
  context: Context,
  request: Request,
  snapshot: Snapshot,
  { validate }: WriteOptions,
): Promise<Proposal> {
  const { intents, create, problems } = request;
  await withProgress(context.out, 'Reading', readFor(intents, snapshot));
  const { changes, remarks } = makePlan(intents, snapshot, { create, problems, validate });
  const unread = request.comparesOnly
    ? changes.filter(({ before_unknown }) => before_unknown).map(pathOf)
    : [];
  if (unread.length > 0) throw deniedRead(`${plural(unread.length, 'key')} to compare`, unread);
  return {
    intents,
    snapshot,
    changes,
    remarks: [...remarks, ...(await locationRemarks(snapshot.client, changes))],
    risks:
      changes.length === 0
        ? []
        : [request.risk?.(changes) ?? [], risksOf(changes, intents, snapshot)].flat(),
  };
}

/**
 * The one way to the server's KV store: read, plan, validate, confirm, record, write, report.
 * Returns the changes, which are all applied unless it is a dry run; anything less is thrown.
 */
export async function write(
  context: Context,
  request: Request,
  options: WriteOptions,
): Promise<Change[]> {
  const { out } = context;
  const snapshot = request.snapshot ?? (await context.snapshot());
  const { client } = snapshot;
  const proposal = await planFor(context, request, snapshot, options);
  const { changes, risks } = proposal;

  if (changes.length === 0) {
    if (!out.wantsJson) out.note(request.idle ?? `No changes on ${client.name}.`);
  } else if (options.dryRun) await preview(out, proposal);
  else await approve(context, proposal, request.edited, options);

  let failure: CliError | undefined;
  // An undo with nothing left to do is still recorded, so that the next one walks further back.
  if (!options.dryRun && (changes.length > 0 || request.undoes)) {
    const recording =
      options.history === false
        ? undefined
        : await startRecording(context, changes, request, risks.length > 0);
    failure = await sendChanges(context, client, changes);
    recording?.finish((text) => out.warn(text));
  }

  if (out.wantsJson)
    out.json({
      ...request.report,
      server: client.connection.endpoint.url,
      risks,
      changes: changes.map((change) => masked(out, change)),
    });
  if (failure) {
    const rerun = request.rerun ?? 'Run the command again to finish it.';
    throw shortfall(failure, changes, (change) => `${change.op} ${pathOf(change)}`, rerun);
  }
  if (changes.length > 0 && !options.dryRun && !out.wantsJson)
    out.note(`Applied ${plural(changes.length, 'change')} to ${client.name}.`);
  return changes;
}
