import { action } from '../../changes/steps';
import { CliError } from '../../errors';
import type { TokenLimit } from '../../nodeget/permissions';
import type { Snapshot } from '../../nodeget/snapshot';
import { labelOf, readRegister, tokenToChange } from '../../tokens/register';
import { allowsAny, isForNamespaces, lacking } from '../../tokens/rights';
import { limitInWords } from '../../tokens/words';
import { sameValue } from '../../values/json';
import type { Handler } from '../define';
import { carryOut, plan } from '../writing/carry-out';
import { changedMeanwhile } from '../writing/confirm';
import { needsOfManifests, secretsNotes } from './for-manifests';
import type * as commands from './token';

const signed = (sign: string, limits: TokenLimit[]): string[] =>
  limits.map((limit) => `  ${sign} ${limitInWords(limit)}`);

export const update: Handler<typeof commands.update> = async (session, input) => {
  const needs = await needsOfManifests(session, input);
  const snapshot = await session.snapshot();
  const [register, made] = await Promise.all([
    readRegister(snapshot.client),
    plan(session, snapshot, needs.intents, input),
  ]);
  const token = tokenToChange(register, input.key);
  const { token_key: key, token_limit: before } = token;
  const label = `the token ${labelOf(token)}`;
  if (!isForNamespaces(before)) {
    throw new CliError(
      'refused',
      `The token ${labelOf(token)} has more than rights to named namespaces, and would lose them.`,
      'Make one for the manifests alone with `ngkv token create --for FILE`.',
    );
  }

  const readOnly = input.readOnly || !allowsAny(before, 'write', 'delete');
  const limits = needs.limits({ readOnly, prune: input.prune });
  const [added, removed] = [lacking(limits, before), lacking(before, limits)];
  if (added.length + removed.length > 0) {
    const request = { method: 'token_edit', params: { target_token: key, limit: limits } } as const;
    const words = `change the rights of ${label}`;
    made.actions = [[action({ op: 'update-token', target: key, words, request })]];
    made.risks.push(`changes what ${label} may do`);
    made.notes.push(...secretsNotes(added));
  }
  if (!input.prune && allowsAny(removed, 'delete'))
    made.notes.push('The token will no longer be able to prune. To keep that, add --prune.');

  async function recheck({ client }: Snapshot): Promise<void> {
    const now = tokenToChange(await readRegister(client), key);
    if (!sameValue(now.token_limit, before)) throw changedMeanwhile(label);
  }
  return carryOut(session, { ...made, inOrder: true }, input, {
    idle: `The token ${labelOf(token)} has just these rights already.`,
    json: { key, read_only: readOnly, limits, added, removed },
    footer: [...signed('-', removed), ...signed('+', added)],
    recheck,
  });
};
