import type { Context } from '../cli/context';
import { CliError, cancelled } from '../errors';
import type { Snapshot } from '../nodeget/snapshot';
import type { Output } from '../terminal/output';
import { sameValue } from '../values/json';
import { plural } from '../values/text';
import { confirmRisks, risksInWords, willAsk } from './confirm';
import { type Change, type Intent, pathOf, type WriteOptions } from './model';
import { type Plan, stateOf } from './plan';
import { readFor } from './read';
import { describeChanges, tally } from './view';

/** A valid plan, with what it was made from, and why it needs confirmation. */
export interface Proposal extends Plan {
  intents: Intent[];
  snapshot: Snapshot;
  risks: string[];
}

export type Edited = 'in-editor' | 'in-form';

/** A dry run prints every change; before a real write, this many. */
const MOST_SHOWN = 200;

/** A dry run's plan is its data, so it goes to stdout. */
export async function preview(
  out: Output,
  { changes, snapshot, remarks, risks }: Proposal,
): Promise<void> {
  if (!out.wantsJson) {
    out.write(
      `${await describeChanges(out, changes, out.paint, snapshot)}\nPlan for ${snapshot.client.name}: ${tally(changes)}.\n`,
    );
    if (risks.length > 0)
      out.warn(`${risksInWords(risks)} Applying it needs confirmation or --yes.`);
  }
  for (const remark of remarks) out.warn(remark);
}

async function show(out: Output, { changes, snapshot }: Proposal): Promise<void> {
  out.say(await describeChanges(out, changes.slice(0, MOST_SHOWN), out.errorPaint, snapshot));
  if (changes.length > MOST_SHOWN)
    out.note(
      `… and ${changes.length - MOST_SHOWN} more (in all: ${tally(changes)}); --dry-run lists them.`,
    );
}

/** The server has no compare-and-set. Reading again after a person's pause leaves a gap of one round trip. */
async function assertUnchanged(context: Context, { changes, intents }: Proposal): Promise<void> {
  const { out } = context;
  const fresh = await context.snapshot();
  await readFor(intents, fresh);
  const moved = changes.flatMap((change): Change[] => {
    const { before: now, before_unknown } = stateOf(fresh, change);
    if (before_unknown || sameValue(now, change.before) || sameValue(now, change.after)) return [];
    return [
      change.key === undefined
        ? change
        : { ...change, op: now === undefined ? 'delete' : 'set', after: now },
    ];
  });
  const [first] = moved;
  if (!first) return;
  if (!out.wantsJson)
    out.say(`Changed meanwhile:\n${await describeChanges(out, moved, out.errorPaint, fresh)}`);
  const what = moved.length === 1 ? pathOf(first) : plural(moved.length, 'key');
  throw new CliError(
    'refused',
    `Someone else changed ${what} meanwhile; nothing was written.`,
    'Look at the new value, then try again.',
  );
}

/** Shows the plan, and returns only when it may be sent. */
export async function approve(
  context: Context,
  proposal: Proposal,
  edited: Edited | undefined,
  options: WriteOptions,
): Promise<void> {
  const { out } = context;
  const { risks, remarks, snapshot } = proposal;
  const server = snapshot.client.name;
  const asks = willAsk(context, risks, options);
  const reviews = edited === 'in-form' && !options.yes && !asks;
  if (!out.wantsJson || asks || reviews) await show(out, proposal);
  if (!out.wantsJson && options.yes && risks.length > 0) out.warn(risksInWords(risks));
  for (const remark of remarks) out.warn(remark);
  await confirmRisks(context, risks, server, options);
  if (reviews && !(await (await import('../terminal/prompts')).confirm(`Save to ${server}?`, true)))
    throw cancelled();
  if (asks || edited) await assertUnchanged(context, proposal);
}
