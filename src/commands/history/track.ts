import { command } from '../define';
import { SCOPE } from '../options';

export const track = command({
  name: 'track',
  summary: 'Find what others have changed since the last run, and record it for undo',
  description:
    'The first run only saves the current values, to compare with later. It prints nothing ' +
    "when nothing has changed, so it suits cron. It ignores other programs' state, and never " +
    'writes to the server.',
  options: [
    ...SCOPE,
    { flags: '--exit-code', help: 'exit with 8 when there are changes' },
    { flags: '--secrets', help: 'keep secret values too, so that undo can restore them' },
  ],
  examples: ['ngkv track', "ngkv track --exclude '*/metadata_region' --exit-code"],
}).runs(async () => (await import('./track.run')).track);
