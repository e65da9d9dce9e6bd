import { command } from '../define';
import { WRITE } from '../options';

export const doctor = command({
  name: 'doctor',
  summary: 'Find values that are harmful or have no effect, and exit with 8 on errors',
  options: [
    { flags: '--fix', help: 'fix what has only one possible fix; nothing is deleted' },
    ...WRITE,
  ],
  examples: ['ngkv doctor', 'ngkv doctor --fix --dry-run'],
}).runs(async () => (await import('./doctor.run')).doctor);
