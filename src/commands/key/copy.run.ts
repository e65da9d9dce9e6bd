import { keyTransfer } from '../../features/keys/transfer';
import type { Handler } from '../define';
import type * as commands from './copy';
import { assertKey } from './shared';
import { transfer } from './transfer';

function handler(moves: boolean): Handler<typeof commands.copy> {
  return (session, input) => {
    const { ns, key, toNs, toKey = key, force } = input;
    [key, toKey].forEach(assertKey);
    const [from, to] = [
      { namespace: ns, key },
      { namespace: toNs, key: toKey },
    ];
    return transfer(session, (read) => keyTransfer(read, from, to, { moves, force }), input);
  };
}

export const copy = handler(false);
export const move = handler(true);
