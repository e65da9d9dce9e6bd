import { namespaceTransfer } from '../../features/keys/transfer';
import type { Handler } from '../define';
import { transfer } from '../key/transfer';
import type * as commands from './ns';

function handler(moves: boolean): Handler<typeof commands.copy> {
  return (session, { from, to, force, ...input }) =>
    transfer(session, (read) => namespaceTransfer(read, from, to, { moves, force }), input);
}

export const copy = handler(false);
export const rename = handler(true);
