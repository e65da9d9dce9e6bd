import { messages, type Text } from '../../core/language';
import { plural, quote } from '../../core/values/text';

const MUST_BE_MAP = 'must be a map of `name: value` lines, with a plain colon and a space.';

export const msg = messages('manifests', {
  // Files
  includesTooMuch: '!file and !env bring in more than the limit of 256 MiB.',
  emptyFile: 'The file is empty.',
  noFiles: ({ folder }: { folder: string }) => `${folder} holds no .yaml, .yml or .json file.`,
  onlyComments: ({ paths }: { paths: string[] }) =>
    `The files in ${paths.join(' and ')} hold only comments.`,
  overlayInBase: ({ file }: { file: Text }) =>
    `${file} is both an overlay and one of the base files.`,
  moveOverlays: 'Keep overlays in a folder of their own, outside the folder of the base files.',

  // Sections
  notMap: ({ section }: { section?: string }) => `${section ?? 'A manifest'} ${MUST_BE_MAP}`,
  namespaceNotMap: ({ namespace }: { namespace: string }) =>
    `The namespace ${quote(namespace)} ${MUST_BE_MAP}`,
  needsVersion: ({ version }: { version: number }) => `The manifest needs \`version: ${version}\`.`,
  otherVersion: ({ version }: { version: number }) => `This ngkv reads version ${version} only.`,
  needsNamespaces: 'The manifest needs a `namespaces` section.',
  noSuchSection: ({ section }: { section: string }) => `There is no section ${quote(section)}.`,
  whereNamespacesGo: 'Namespaces go under `namespaces`, indented.',
  notStrings: ({ section }: { section: string }) => `${section} must be a list of strings.`,
  pruneNotMap: 'prune must be a map of `only` and `exclude`.',
  notInPrune: ({ member }: { member: string }) =>
    `prune takes \`only\` and \`exclude\`, and not ${quote(member)}.`,
  notUuids: 'deleted_agents must be a list of UUIDs.',
  deleteTakesLists: 'Under `delete`, each namespace takes a list of keys, such as ["old_key"].',
  deletesNoNamespace: ({ command }: { command: string }) =>
    `!delete removes one key, and cannot remove a namespace. To delete the namespace: ${command}`,

  // Servers
  notAnAddress:
    'server must be an address in plain text, such as https://nodeget.example.com. A UUID will not do, because the copies of a server share it.',
  twoServers: ({ origin }: { origin: string }) =>
    `This names another server than ${origin} does, so the files cannot be used together.`,
  otherServer: ({ named, server }: { named: string; server: string }) =>
    `This file is only for ${named}, and the server in use is ${server}.`,
  chooseServer: 'Choose that server with --context or --url, or give the files for this one.',

  // Keys
  alsoDeleted: ({ origin }: { origin: string }) => `It has a value here, but ${origin} deletes it.`,
  nearMiss: ({ meant }: { meant: string }) =>
    `It looks like a misspelling of ${meant}. If the name is right, move it to the section \`verbatim\`.`,
  isSavedPlan: ({ file }: { file: string }) =>
    `${file} is a saved plan, not a manifest. Only \`ngkv apply\` takes one, with no other file.`,
  unsetVariable: ({ name }: { name: string }) => `The variable ${name} is unset or empty.`,
  invalidVariable: 'The value from !env is not valid for this key.',
  keyTwice: ({ origin }: { origin: string }) =>
    `It is given twice, with another value at ${origin}.`,
  bootstrapMark: ({ path }: { path: string }) =>
    `Left out ${path}, because Bootstrap does not set up a server that has it. To include it, name it: --only ${path}`,
  cannotPrune: ({ path }: { path: string }) =>
    `This token may not read ${path}, so it cannot tell what to prune.`,

  // Agents
  namesRetired: ({ count }: { count: number }) =>
    `The files name ${plural(count, 'retired agent')}; nothing was changed.`,
  updateFiles: 'To bring the files up to date, take them out of the files, or export again.',
  atNameUnchecked: ({ command }: { command: string }) =>
    `A manifest names an agent by its UUID, which \`${command}\` shows. If a namespace has this very name, move it to the section \`verbatim\`.`,
  atName: ({ command }: { command: string }) =>
    `A manifest names an agent by its UUID, which \`${command}\` shows. For a namespace of this very name, add --no-validate.`,

  // Exporting
  seesOnlySome: 'This token sees only some namespaces, so it cannot export the whole store.',
  nameNamespaces: 'Name those to export: ngkv export global',
  cannotExport: 'This token may not read all that the export would hold; narrow it with --only.',
  nothingMatches: 'Nothing matches --only; nothing was exported.',
  listNamespaces: 'List the namespaces: ngkv ns list',
});
