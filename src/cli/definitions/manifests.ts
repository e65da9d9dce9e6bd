import type { ArgumentSpec, CommandSpec, OptionSpec } from '../spec';
import { ENCODING, OUTPUT, SECRETS, WRITE } from './shared';

const FILES: ArgumentSpec = {
  usage: '<file...>',
  help: 'YAML or JSON manifests, folders of them, or - for standard input',
  complete: 'file',
};
const SCOPE: OptionSpec[] = [
  {
    flags: '--only <pattern>',
    help: 'only what matches NS or NS/KEY, where * is anything',
    repeats: true,
    complete: 'namespace',
  },
  {
    flags: '--exclude <pattern>',
    help: 'nothing that matches NS or NS/KEY',
    repeats: true,
    complete: 'namespace',
  },
];
const COMPARING = [
  { flags: '--prune', help: "also delete keys that the files' namespaces hold and the files lack" },
  ...SCOPE,
  ENCODING,
];

export const MANIFEST_COMMANDS: CommandSpec[] = [
  {
    name: 'export',
    summary: 'Write the store as a manifest',
    arguments: [{ usage: '[ns...]', help: 'only these namespaces', complete: 'namespace' }],
    options: [
      OUTPUT,
      {
        flags: '--format <format>',
        help: "the format, if not YAML or the file's",
        choices: ['yaml', 'json'],
      },
      SECRETS,
      { flags: '--state', help: "include other programs' state" },
      ...SCOPE,
    ],
    examples: [
      'ngkv export global -o nodeget.yaml',
      'ngkv export --secrets --state -o backup.yaml',
    ],
    load: async () => (await import('../../commands/export')).exportStore,
  },
  {
    name: 'diff',
    summary: 'Show what apply would change; exit 8 if anything',
    arguments: [FILES],
    options: [...COMPARING, ...WRITE.filter(({ flags }) => flags === '--no-validate')],
    examples: [
      'ngkv diff nodeget.yaml',
      "ngkv diff nodeget.yaml --prune --exclude '*/metadata_expire_time'",
    ],
    load: async () => (await import('../../commands/apply')).diff,
  },
  {
    name: 'apply',
    summary: 'Make the store match manifests',
    description:
      "It creates missing namespaces. Prune never deletes a secret, or another program's state or settings.",
    arguments: [FILES],
    options: [...COMPARING, ...WRITE],
    examples: [
      'ngkv apply nodeget.yaml',
      'ngkv apply nodeget.yaml --prune --yes',
      'ngkv apply backup.yaml --only frontend_nodeget',
    ],
    load: async () => (await import('../../commands/apply')).apply,
  },
  {
    name: 'doctor',
    summary: 'Find values that do harm or nothing; exit 8 on errors',
    options: [
      {
        flags: '--fix',
        help: 'apply the fixes that have one possible meaning; it deletes nothing',
      },
      ...WRITE,
    ],
    examples: ['ngkv doctor', 'ngkv doctor --fix --dry-run'],
    load: async () => (await import('../../commands/doctor')).doctor,
  },
  {
    name: 'schema',
    summary: "Print the manifest's JSON Schema, for editors",
    examples: ['ngkv schema > ngkv.schema.json'],
    load: async () => (await import('../../commands/schema')).schema,
  },
];
