import { CliError } from '../../core/errors';
import { ngkvCommand } from '../../core/values/shell';
import { nothing } from '../../core/view';
import { letsAnyReport, ownerOf } from '../../features/tokens/agent-tokens';
import { lossesOf } from '../../features/tokens/dependants';
import { readRegister, tokenLabel, tokenToChange } from '../../features/tokens/register';
import { discardPassword, madeBy, rollSecret } from '../../features/tokens/steps';
import { isThemeToken } from '../../features/tokens/themes';
import { planActions, risk } from '../../plan/model';
import type { Handler } from '../define';
import { carryOut } from '../writing/carry-out';
import { showingToken } from './hand-over';
import { msg } from './rotate.messages';
import type * as commands from './token';

export const rotate: Handler<typeof commands.rotate> = async (session, input) => {
  const snapshot = await session.snapshot();
  const register = await readRegister(snapshot.client);
  const token = tokenToChange(register, input.key, msg.rollSuperOnServer);
  const key = token.token_key;
  const owner = ownerOf(token, register.superKey);
  if (owner) {
    const command = ngkvCommand('agent reissue', [owner]);
    throw new CliError('refused', msg.isAgents, msg.reissue({ command }));
  }
  const deletion = { command: ngkvCommand('token delete', [key]) };
  if (letsAnyReport(token)) throw new CliError('refused', msg.isShared, msg.reissueEach(deletion));
  const [isThemes, losses] = await Promise.all([
    isThemeToken(snapshot, token),
    lossesOf(snapshot, token),
  ]);
  if (isThemes) throw new CliError('refused', msg.isThemes, msg.replaceThemes(deletion));

  const step = rollSecret(token);
  // The secret comes last, so that no other step can fail once it has changed.
  const stages = [token.username === null ? [] : [discardPassword(token, session.secrets)], [step]];
  const risks = [msg.rotates({ name: tokenLabel(token) }), ...losses].map((each) =>
    risk('rotate-token', each),
  );
  const again = { command: ngkvCommand('token rotate', [key]) };
  const plan = { ...planActions(snapshot, stages, risks), inOrder: true };
  const report = await carryOut(session, plan, input, {
    json: { key },
    rerun: () => (step.status === 'unknown' ? msg.secretLost(again) : msg.secretKept(again)),
  });
  if (input.dryRun) return report;
  // Unlike a new token, this one is not deleted: its permissions could not be brought back.
  if (!(await session.handOver(showingToken(report, madeBy(step)))))
    throw new CliError('partial', msg.unprinted, msg.redirectAndRotate(again));
  session.tell(msg.rotated({ key }));
  return nothing();
};
