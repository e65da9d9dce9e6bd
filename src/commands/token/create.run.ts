import { randomBytes } from 'node:crypto';
import { formatDay, formatTime, LAST_TIMESTAMP } from '../../core/conventions/dates';
import { CliError, usageError } from '../../core/errors';
import { ngkvCommand, quote } from '../../core/values/text';
import { nothing, type View } from '../../core/view';
import { readRegister } from '../../features/tokens/register';
import { limitsOfRole } from '../../features/tokens/roles';
import { createToken, type MadeToken, madeBy } from '../../features/tokens/steps';
import { rightsInWords } from '../../features/tokens/words';
import { planActions } from '../../plan/model';
import type { Handler } from '../define';
import type { Session } from '../session';
import { carryOut } from '../writing/carry-out';
import { type Needs, needsOfManifests, secretsNotes } from './for-manifests';
import { handOverTokens } from './hand-over';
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
  throw usageError(
    'Say what the token is for.',
    'Give --for FILE, or --role reminders, purge or track.',
  );
}

/** Every token gets a name, since only that finds it when the reply with its key is lost. */
function nameFor({ name, role, readOnly }: Input, now: number): string {
  if (name === undefined) {
    const job = role ?? (readOnly ? 'diff' : 'apply');
    return `ngkv-${job}-${formatDay(now)}-${randomBytes(3).toString('hex')}`;
  }
  if (/^[^:|\p{C}]{1,100}$/u.test(name) && name === name.trim()) return name;
  throw usageError('A name has up to 100 characters, no : or |, and no space at its ends.');
}

function expiryFor({ expires }: Input, now: number): number | null {
  if (expires === undefined) return null;
  if (now + expires <= LAST_TIMESTAMP) return now + expires;
  throw usageError('--expires is too far ahead.', 'Leave it out for a token that never expires.');
}

function howToFind(name: string): string {
  return (
    `The token may exist, but its secret is lost. Look for ${name} in \`ngkv token list\`, and ` +
    `remove it before you make another: ${ngkvCommand('token delete', [name])}`
  );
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
    throw new CliError(
      'refused',
      `A token is called ${quote(username)} already.`,
      'Choose another name, or use `ngkv token update`.',
    );

  // The server takes a name only with a password, which is a second way in: nobody learns this one.
  const password = randomBytes(32).toString('hex');
  session.secrets.hide(password);
  const step = createToken({ token_limit: limits, username, password, timestamp_to });
  const until = timestamp_to === null ? '' : `, until ${formatTime(timestamp_to)}`;
  const report = await carryOut(
    session,
    { ...made, actions: [[step]], inOrder: true, notes: [...made.notes, ...secretsNotes(limits)] },
    input,
    {
      json: { username, timestamp_to, limits },
      footer: [`It may do this${until}:`, ...rightsInWords(limits).map((right) => `  ${right}`)],
      rerun: () => (step.status === 'unknown' ? howToFind(username) : 'No token was made.'),
    },
  );
  if (input.dryRun) {
    await session.tell(await report.parts());
    return { ...report, parts: () => [{ json: limits, indent: 2 }] };
  }
  const token = madeBy(step);
  await handOverTokens(session, withToken(report, token), [token.key]);
  session.tell(`Made the token with the key ${token.key}. Store it now: it cannot be shown again.`);
  return nothing();
};

function withToken(report: View, { key, secret }: MadeToken): View {
  const token = `${key}:${secret}`;
  return {
    ...report,
    showsSecrets: true,
    json: () => ({ token, key, ...(report.json() as object) }),
    parts: () => [{ lines: [token] }],
  };
}
