import { ENCODING, SCOPE } from '../options';

export const FILES = {
  usage: '<file...>',
  help: 'YAML or JSON manifests, folders of them, or - for standard input',
  complete: 'file',
} as const;
export const OVERLAY = {
  flags: '--overlay <file>',
  help: 'a manifest whose keys replace those of the files before it',
  repeats: true,
  complete: 'file',
} as const;
/** The options that choose the changes, which a saved plan has settled already. */
export const CHOOSING = [
  OVERLAY,
  {
    flags: '--prune',
    help: 'in the namespaces that the files name, also delete keys that the files lack',
  },
  ...SCOPE,
  { flags: '--deleted', help: 'allow the namespaces of retired agents to be created again' },
] as const;
export const COMPARING = [...CHOOSING, ENCODING] as const;
