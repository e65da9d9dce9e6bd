import { CliError } from '../../core/errors';
import type { Message } from '../../core/language';
import { ngkvCommand } from '../../core/values/shell';
import { allowsAny, isForNamespaces } from '../../features/tokens/least-permissions';
import type { TokenInfo } from '../../server/permissions';
import type { Session } from '../session';
import { msg } from './messages';

export interface Job {
  file: string[];
  overlay?: string[];
  prune?: boolean;
  only?: string[];
  exclude?: string[];
  writes: boolean;
}

export function jobOf(
  { file, overlay, prune, only, exclude }: Omit<Job, 'writes'>,
  writes: boolean,
): Job {
  return { file, overlay, prune, only, exclude, writes };
}

/** `token update` keeps a token read-only, and refuses one with other kinds of permissions. */
function adviceFor({ token_key, username, token_limit }: TokenInfo, job: Job): Message {
  const { file, overlay = [], prune, only = [], exclude = [], writes } = job;
  const flags = [
    '--for',
    ...file,
    ...overlay.flatMap((path) => ['--overlay', path]),
    ...(prune ? ['--prune'] : []),
    ...only.flatMap((pattern) => ['--only', pattern]),
    ...exclude.flatMap((pattern) => ['--exclude', pattern]),
  ];
  const canGrow =
    isForNamespaces(token_limit) && (!writes || allowsAny(token_limit, 'write', 'delete'));
  if (canGrow) {
    const update = ngkvCommand('token update', [username ?? token_key], flags);
    return msg.updateToken({ command: update });
  }
  const create = ngkvCommand('token create', [], writes ? flags : [...flags, '--read-only']);
  return msg.createToken({ command: create });
}

/**
 * Runs `work`. If the token turns out too narrow for it, the error says how to get one that fits.
 */
export async function withTokenAdvice<T>(
  session: Session,
  job: Job,
  work: () => Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof CliError) || error.code !== 'denied') throw error;
    // A token that the server does not accept at all fails here, with that error.
    const { info, grants } = await (await session.client()).identity();
    if (!grants) throw error;
    throw new CliError('denied', error.text, adviceFor(info, job), error.details);
  }
}
