import { command } from '../define';
import { OUTPUT, REPLACE, SCOPE } from '../options';

export const exportStore = command({
  name: 'export',
  summary: 'Export the store as a manifest, a YAML or JSON file that apply reads',
  arguments: [{ usage: '[ns...]', help: 'only these namespaces', complete: 'namespace' }],
  options: [
    OUTPUT,
    REPLACE,
    {
      flags: '--format <format>',
      help: "the format (default: by the file's ending, or else YAML)",
      choices: ['yaml', 'json'],
    },
    { flags: '--secrets', help: "include secret values, and agents' private keys" },
    { flags: '--state', help: 'include the keys in which other programs keep their state' },
    ...SCOPE,
  ],
  examples: ['ngkv export global -o nodeget.yaml', 'ngkv export --secrets --state -o backup.yaml'],
}).runs(async () => (await import('./export.run')).exportStore);
