import { command } from '../define';
import { OUTPUT, REPLACE, SCOPE } from '../options';

export const exportStore = command({
  name: 'export',
  summary: 'Write the store as a manifest',
  arguments: [{ usage: '[ns...]', help: 'only these namespaces', complete: 'namespace' }],
  options: [
    OUTPUT,
    REPLACE,
    {
      flags: '--format <format>',
      help: "the format, if not YAML or the file's",
      choices: ['yaml', 'json'],
    },
    { flags: '--secrets', help: "include secret values, and agents' private keys" },
    { flags: '--state', help: "include other programs' state" },
    ...SCOPE,
  ],
  examples: ['ngkv export global -o nodeget.yaml', 'ngkv export --secrets --state -o backup.yaml'],
}).runs(async () => (await import('./export.run')).exportStore);
