import { messages } from '../../core/language';
import { someOf } from '../../core/values/text';

// History entries store these codes and facts. Never change one, and list each in irreversible.ts.

export const msg = messages('irreversible', {
  staysRetired: ({ names }: { names: string[] }) =>
    `${someOf(names, 3)}: undo leaves the agent deleted, with no token and in no cron. To bring an agent back, give it a new token and start it. It is active again after its first report.`,
  staysAdded: ({ uuid }: { uuid: string }) =>
    `Undo leaves the new agent's token, and its place in crons. To remove those too: ngkv agent retire ${uuid}`,
  unknown:
    'Undo cannot take back all of this write, and this version of ngkv cannot tell what stays.',
});
