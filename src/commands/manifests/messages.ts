import { messages } from '../../core/language';
import { plural, someOf } from '../../core/values/text';

export const msg = messages('apply', {
  // apply and diff
  nothingMatches: 'Nothing in these files matches --only.',
  howToMatch: 'A pattern is NS or NS/KEY. Name an agent by its UUID or as @NAME.',
  prunes: ({ count }: { count: number }) => `This prunes ${plural(count, 'key')}.`,
  notPruned: ({ namespaces }: { namespaces: string[] }) =>
    `The files do not name ${plural(namespaces.length, 'namespace')}, which --prune leaves alone: ${someOf(namespaces)}`,
  restoreRetired: '--deleted brings their namespaces back.',
  retired: ({ agents }: { agents: string[] }) =>
    `These agents are retired, and stay deleted: ${someOf(agents)}`,
  maybeRetired: ({ agents }: { agents: string[] }) =>
    `These agents have no namespace, and this token cannot tell whether they were retired: ${someOf(agents)}. If they were, take them out of the files, or export again.`,
  envNotMasked: ({ paths }: { paths: string[] }) =>
    `Later commands will show and export what !env gives to ${someOf(paths)}. A key that ends in _token or _secret stays masked.`,
  cannotCompare: ({ count }: { count: number }) =>
    `This token may not read ${plural(count, 'key')} to compare.`,
  notCompared: ({ paths }: { paths: string[] }) =>
    `Did not compare ${plural(paths.length, 'secret key')} that this token may not read: ${someOf(paths, 20)}`,
  updateToken: ({ command }: { command: string }) =>
    `With the super token, give this token the permissions that the files need: ${command}`,
  createToken: ({ command }: { command: string }) =>
    `With the super token, create a token with the permissions that the files need: ${command}`,

  // validate
  valid: ({ keys, namespaces }: { keys: number; namespaces: number }) =>
    `Found no problems in ${plural(keys, 'key')} of ${plural(namespaces, 'namespace')}.`,

  // export
  notWorkbook: 'This command writes a manifest in YAML or JSON, and cannot write a workbook.',
  forSpreadsheet: 'For a spreadsheet: ngkv agent export -o fleet.xlsx',
  twoFormats: '--json and --format yaml cannot be used together.',
  leaveOneOut: 'Leave one of them out.',
  seesOnlySome: 'This token sees only some namespaces; there may be others.',
  leftOutPrivate: ({ count, names }: { count: number; names: string[] }) =>
    `Left out ${plural(count, 'private key')} (--secrets includes them): ${someOf(names)}`,
});
