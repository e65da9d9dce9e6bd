import type { Context } from '../cli/context';
import { CliError, cancelled, reasonOf, usageError } from '../errors';
import { type Recording, record } from '../history/record';
import { deniedRead, type Snapshot } from '../nodeget/snapshot';
import { withProgress } from '../terminal/progress';
import { sameValue } from '../values/json';
import { plural } from '../values/text';
import { confirmRisks, willAsk } from './confirm';
import { locationRemarks } from './location-cron';
import { type Change, type Intent, pathOf, type WriteOptions } from './model';
import { agentName } from './names';
import { makePlan, stateOf } from './plan';
import { readFor } from './read';
import { risksOf } from './risks';
import { sendChanges, shortfall } from './send';
import { describeChanges, masked, tally } from './view';

export interface Request {
  intents: Intent[];
  /** What the command has read already. */
  snapshot?: Snapshot;
  /** Create the namespaces that the keys need. */
  create?: boolean;
  /** Faults that the command found itself, to be reported together with those of validation. */
  problems?: string[];
  /** The command's own reason to confirm these changes, to follow the word "This". */
  risk?: (changes: Change[]) => string | undefined;
  /** A person made the intents from the snapshot, so time has passed. A form's are reviewed before saving. */
  edited?: 'in-editor' | 'in-form';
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

/** A dry run prints every change; before a real write, this many. */
const MOST_SHOWN = 200;

export function invalidInput(problems: string[]): CliError {
  const [only] = problems;
  if (problems.length === 1 && only) return usageError(only, 'Nothing was written.');
  return usageError(`${plural(problems.length, 'problem')}; nothing was written.`, undefined, problems);
}

async function showPlan(context: Context, changes: Change[], snapshot: Snapshot, dryRun?: boolean): Promise<void> {
  const { out } = context;
  const shown = dryRun ? changes : changes.slice(0, MOST_SHOWN);
  const text = await describeChanges(
    out,
    shown,
    (name) => agentName(snapshot, name),
    dryRun ? out.paint : out.errorPaint,
  );
  if (dryRun) return out.write(`${text}\nPlan for ${snapshot.client.name}: ${tally(changes)}.\n`);
  out.say(text);
  if (shown.length < changes.length)
    out.note(`… and ${changes.length - shown.length} more (${tally(changes)}); --dry-run lists them all.`);
}

/** The server has no compare-and-set. Reading again after a person's pause leaves a gap of one round trip. */
async function assertUnchanged(context: Context, changes: Change[], intents: Intent[]): Promise<void> {
  const fresh = await context.snapshot();
  await readFor(intents, fresh);
  const moved = changes.flatMap((change): Change[] => {
    const { before: now, before_unknown } = stateOf(fresh, change);
    const settled = before_unknown || sameValue(now, change.before) || sameValue(now, change.after);
    return settled
      ? []
      : [{ ...change, op: change.key === undefined ? change.op : now === undefined ? 'delete' : 'set', after: now }];
  });
  if (moved.length === 0) return;
  const { out } = context;
  if (!out.wantsJson)
    out.say(
      `Changed meanwhile:\n${await describeChanges(out, moved, (name) => agentName(fresh, name), out.errorPaint)}`,
    );
  const message = `Someone else changed ${moved.length === 1 ? pathOf(moved[0] as Change) : plural(moved.length, 'key')} meanwhile; nothing was written.`;
  throw new CliError('refused', message, 'Look at the new value, then try again.');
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
    const hint = 'Set XDG_STATE_HOME to a folder that can be written, or add --no-history to go ahead without undo.';
    throw new CliError('refused', `${cause}; nothing was changed.`, hint);
  }
}

/**
 * The one way to the server's KV store: read, plan, validate, confirm, record, write, report.
 * Returns the changes, which are all applied unless it is a dry run; anything less is thrown.
 */
export async function write(context: Context, request: Request, options: WriteOptions): Promise<Change[]> {
  const { out } = context;
  const { intents } = request;
  const snapshot = request.snapshot ?? (await context.snapshot());
  const server = snapshot.client.name;
  await withProgress(out, 'Reading', readFor(intents, snapshot));

  const { changes, problems, remarks } = makePlan(intents, snapshot, {
    create: request.create,
    validate: options.validate,
  });
  if (problems.length > 0 || request.problems?.length) throw invalidInput([...(request.problems ?? []), ...problems]);
  const unread = request.comparesOnly ? changes.filter(({ before_unknown }) => before_unknown).map(pathOf) : [];
  if (unread.length > 0) throw deniedRead(`${plural(unread.length, 'key')} to compare`, unread);
  const report = (): void => {
    if (out.wantsJson)
      out.json({
        ...request.report,
        server: snapshot.client.connection.endpoint.url,
        changes: changes.map((change) => masked(out, change)),
      });
  };
  const risks = changes.length === 0 ? [] : [request.risk?.(changes) ?? [], risksOf(changes, intents, snapshot)].flat();
  const asks = !options.dryRun && willAsk(context, risks, options);
  const reviews = request.edited === 'in-form' && !options.dryRun && !options.yes && !asks && changes.length > 0;

  if (changes.length > 0 && (!out.wantsJson || asks || reviews))
    await showPlan(context, changes, snapshot, options.dryRun);
  if (changes.length === 0 && !out.wantsJson) out.note(request.idle ?? `No changes on ${server}.`);
  if (!options.dryRun && !asks) await confirmRisks(context, risks, server, options);
  for (const remark of [...remarks, ...(await locationRemarks(snapshot.client, changes))]) out.warn(remark);
  // An undo with nothing left to do is still recorded, so that the next one walks further back.
  if (options.dryRun || (changes.length === 0 && !request.undoes)) {
    if (!out.wantsJson && !options.yes && risks.length > 0)
      out.warn(`This ${risks[0]}, so it needs confirmation or --yes.`);
    report();
    return changes;
  }

  if (asks) await confirmRisks(context, risks, server, options);
  if (reviews && !(await (await import('../terminal/prompts')).confirm(`Save to ${server}?`, true))) throw cancelled();
  if (asks || request.edited) await assertUnchanged(context, changes, intents);

  const recording =
    options.history === false ? undefined : await startRecording(context, changes, request, risks.length > 0);
  const failure = await sendChanges(context, snapshot.client, changes);
  recording?.finish((text) => out.warn(text));
  report();
  if (failure) {
    const rerun = request.rerun ?? 'Run the command again to finish it.';
    throw shortfall(failure, changes, (change) => `${change.op} ${pathOf(change)}`, rerun);
  }
  if (changes.length > 0 && !out.wantsJson) out.note(`Applied ${plural(changes.length, 'change')} to ${server}.`);
  return changes;
}
