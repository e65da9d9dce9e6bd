import { randomBytes } from 'node:crypto';
import { formatDay, formatTime, LAST_TIMESTAMP } from '../../core/conventions/dates';
import { CliError, usageError } from '../../core/errors';
import { ngkvCommand } from '../../core/values/shell';
import { nothing } from '../../core/view';
import { readRegister } from '../../features/tokens/register';
import { limitsOfRole } from '../../features/tokens/roles';
import { createToken, madeBy, unknownPassword } from '../../features/tokens/steps';
import { permissionsInWords } from '../../features/tokens/words';
import { planActions } from '../../plan/model';
import type { Handler } from '../define';
import type { Session } from '../session';
import { carryOut } from '../writing/carry-out';
import { type Needs, needsOfManifests, secretsNotes } from './for-manifests';
import { handOverTokens, showingToken } from './hand-over';
import { msg } from './messages';
import type * as commands from './token';

type Input = NonNullable<typeof commands.create.input>;

async function needsOf(session: Session, input: Input): Promise<Needs> {
  const { role } = input;
  if (role)
    return {
      plan: async (snapshot) => planActions(snapshot, []),
      limits: () => limitsOfRole(role),
    };
  if (input.for) return needsOfManifests(session, input);
  throw usageError(msg.noPurpose, msg.givePurpose);
}

/** Every token gets a name, since only that finds it when the reply with its key is lost. */
function nameFor({ name, role, readOnly }: Input, now: number): string {
  if (name === undefined) {
    const job = role ?? (readOnly ? 'diff' : 'apply');
    return `ngkv-${job}-${formatDay(now)}-${randomBytes(3).toString('hex')}`;
  }
  if (/^[^:|\p{C}]{1,100}$/u.test(name) && name === name.trim()) return name;
  throw usageError(msg.badName);
}

function expiryFor({ expires }: Input, now: number): number | null {
  if (expires === undefined) return null;
  if (now + expires <= LAST_TIMESTAMP) return now + expires;
  throw usageError(msg.expiresTooLate, msg.leaveOutExpiry);
}

export const create: Handler<typeof commands.create> = async (session, input) => {
  const now = session.surroundings.now();
  const [username, timestamp_to] = [nameFor(input, now), expiryFor(input, now)];
  const needs = await needsOf(session, input);
  const limits = needs.limits({ readOnly: input.readOnly, prune: input.prune });
  const snapshot = await session.snapshot();
  const [{ tokens }, made] = await Promise.all([
    readRegister(snapshot.client),
    needs.plan(snapshot),
  ]);
  if (tokens.some((each) => each.username === username || each.token_key === username))
    throw new CliError('refused', msg.nameTaken({ name: username }), msg.chooseAnotherName);

  const password = unknownPassword(session.secrets);
  const step = createToken({ token_limit: limits, username, password, timestamp_to });
  const until = timestamp_to === null ? undefined : formatTime(timestamp_to);
  const ifLost = msg.secretLost({
    name: username,
    command: ngkvCommand('token delete', [username]),
  });
  const report = await carryOut(
    session,
    { ...made, actions: [[step]], inOrder: true, notes: [...made.notes, ...secretsNotes(limits)] },
    input,
    {
      json: { username, timestamp_to, limits },
      footer: [msg.willAllow({ until }), ...permissionsInWords(limits).map((line) => ['  ', line])],
      rerun: () => (step.status === 'unknown' ? ifLost : msg.noneMade),
    },
  );
  if (input.dryRun) {
    await session.tell(await report.parts());
    return { ...report, parts: () => [{ json: limits, indent: 2 }] };
  }
  const token = madeBy(step);
  await handOverTokens(session, showingToken(report, token), [token.key]);
  session.tell(msg.made({ key: token.key }));
  return nothing();
};
