import { command } from '../define';
import { WRITE } from '../options';

export const doctor = command({
  name: 'doctor',
  summary: 'Find values that do harm or nothing; exit 8 on errors',
  options: [
    { flags: '--fix', help: 'apply the fixes that have one possible meaning; it deletes nothing' },
    ...WRITE,
  ],
  examples: ['ngkv doctor', 'ngkv doctor --fix --dry-run'],
}).runs(async () => (await import('./doctor.run')).doctor);
