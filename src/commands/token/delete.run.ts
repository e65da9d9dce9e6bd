import { ngkvCommand } from '../../core/values/shell';
import { letsAnyReport, UNINSTALL_FIRST } from '../../features/tokens/agent-tokens';
import { lossesOf } from '../../features/tokens/dependants';
import { readRegister, tokenToChange } from '../../features/tokens/register';
import { deleteToken } from '../../features/tokens/steps';
import { permissionsInWords } from '../../features/tokens/words';
import { planActions, risk } from '../../plan/model';
import type { Handler } from '../define';
import { carryOut } from '../writing/carry-out';
import { msg } from './messages';
import type * as commands from './token';

export const remove: Handler<typeof commands.remove> = async (session, input) => {
  const snapshot = await session.snapshot();
  const [register, namespaces] = await Promise.all([
    readRegister(snapshot.client),
    snapshot.namespaces(),
  ]);
  const token = tokenToChange(register, input.key);
  const key = token.token_key;
  const risks = [msg.deletes, ...(await lossesOf(snapshot, token))].map((loss) =>
    risk('delete-token', loss),
  );
  const made = planActions(snapshot, [[deleteToken(token)]], risks);
  if (letsAnyReport(token)) made.notes.push(UNINSTALL_FIRST);
  if (namespaces?.includes(key))
    made.notes.push(msg.namespaceStays({ command: ngkvCommand('ns delete', [key]) }));
  return carryOut(session, made, input, {
    json: { key },
    footer: [msg.allowsNow, ...permissionsInWords(token.token_limit).map((line) => ['  ', line])],
    rerun: () => msg.seeWhetherGone,
  });
};
