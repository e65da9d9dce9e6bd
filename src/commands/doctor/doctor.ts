import { command } from '../define';
import { WRITE } from '../options';

export const doctor = command({
  name: 'doctor',
  summary: 'Find values that are harmful or have no effect, and exit with 8 on errors',
  description:
    "With the super token it also reads each theme's config.json, which is public, and reports a token there that no longer works or may do too much.",
  options: [
    { flags: '--fix', help: 'fix what has only one possible fix; nothing is deleted' },
    ...WRITE,
  ],
  examples: ['ngkv doctor', 'ngkv doctor --fix --dry-run'],
}).runs(async () => (await import('./doctor.run')).doctor);
