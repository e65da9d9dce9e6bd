import { CliError } from '../../core/errors';
import { uniqueMessages } from '../../core/language';
import { sameValue } from '../../core/values/json';
import type { Line } from '../../core/view';
import {
  allowsAny,
  isForNamespaces,
  lacking,
  mayPrune,
} from '../../features/tokens/least-permissions';
import { readRegister, tokenLabel, tokenToChange } from '../../features/tokens/register';
import { editToken } from '../../features/tokens/steps';
import { limitInWords } from '../../features/tokens/words';
import { type Plan, risk } from '../../plan/model';
import type { TokenLimit } from '../../server/permissions';
import type { Snapshot } from '../../server/snapshot';
import type { Handler } from '../define';
import { carryOut } from '../writing/carry-out';
import { changedMeanwhile } from '../writing/commit';
import { needsOfManifests, readingRisks, secretsNotes } from './for-manifests';
import { msg } from './messages';
import type * as commands from './token';

const signed = (sign: string, limits: TokenLimit[]): Line[] =>
  limits.map((limit) => [`  ${sign} `, limitInWords(limit)]);

export const update: Handler<typeof commands.update> = async (session, input) => {
  const needs = await needsOfManifests(session, input);
  const snapshot = await session.snapshot();
  const [register, made] = await Promise.all([readRegister(snapshot.client), needs.plan(snapshot)]);
  const token = tokenToChange(register, input.key);
  const { token_key: key, token_limit: before } = token;
  const name = tokenLabel(token);
  if (!isForNamespaces(before)) {
    throw new CliError('refused', msg.hasOtherPermissions({ name }), msg.makeSeparateToken);
  }

  const readOnly = input.readOnly || !allowsAny(before, 'write', 'delete');
  const purpose = { readOnly, prune: input.prune };
  const limits = needs.limits(purpose);
  const [added, removed] = [lacking(limits, before), lacking(before, limits)];
  const changing: Partial<Plan> = {
    actions: [[editToken(token, limits)]],
    risks: [
      risk('update-token', msg.updates({ name })),
      ...uniqueMessages([...made.risks, ...readingRisks(purpose)]),
    ],
    notes: [
      ...made.notes,
      ...secretsNotes(added),
      ...(!input.prune && mayPrune(removed) ? [msg.noMorePruning] : []),
    ],
  };
  const whole = { ...made, ...(added.length + removed.length > 0 && changing), inOrder: true };

  async function recheck({ client }: Snapshot): Promise<void> {
    const now = tokenToChange(await readRegister(client), key);
    if (!sameValue(now.token_limit, before)) throw changedMeanwhile(msg.changedMeanwhile({ name }));
  }
  return carryOut(session, whole, input, {
    idle: msg.upToDate({ name }),
    json: { key, read_only: readOnly, limits, added, removed },
    footer: [...signed('-', removed), ...signed('+', added)],
    recheck,
  });
};
