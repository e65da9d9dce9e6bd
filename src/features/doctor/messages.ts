import { messages } from '../../core/language';
import { plural, quote, showName, someOf } from '../../core/values/text';

type Count = { count: number };
type Name = { name: string };

// A finding is an optional detail and an explanation. A terminal prints the explanation once above
// a group of like findings, so it must make sense without the detail.

export const msg = messages('doctor', {
  // Agents
  noMetadata: 'This agent has no metadata, so status pages have no name to show for it.',
  noName: 'This agent has no name, so status pages have none to show for it.',
  placeholderName:
    'This agent has no name of its own, so status pages show the one that the dashboard made from its UUID.',
  duplicateName: ({ count, name }: Count & Name) =>
    `${count} agents have the duplicate name ${quote(name)}, so a command cannot tell which one you mean. Give each its own name.`,
  offlineFor: ({ name, days }: Name & { days: number }) =>
    `${showName(name)} has not reported for ${plural(days, 'day')}.`,
  noData: ({ name }: Name) =>
    `${showName(name)} has no monitoring data, so the time of its last report is not known.`,
  rentalEnds: ({ day }: { day: string }) => `Its rental ends on ${day}.`,
  retireIfGone: "If an offline agent's machine is gone, retire the agent.",
  retireAndCancel:
    "If an offline agent's machine is gone, retire the agent and cancel its rental, which you still pay for.",
  tokenSurvives:
    'This agent was deleted, but its own token still works. One report would bring the agent back, so delete the token.',

  // Expiry dates
  mixedExpiries: ({ count }: Count) =>
    `This expiry date is stored as milliseconds, but ${plural(count, 'agent has', 'agents have')} it as text.`,
  expiryInMs: 'This expiry date is stored as milliseconds, and this server uses the dashboard.',
  storeAsDate:
    'The status page prints the digits, and renewing in the dashboard destroys the date. Store it as YYYY-MM-DD.',

  // Keys
  publicSecret:
    'The value looks like a secret, and metadata_* keys are public: anyone who visits a status page can read them. Move the value to a private key, and replace the secret, since it may have been seen.',
  secretInName:
    'The name holds a secret, which anyone who may list names can read. Rename it, and replace the secret, since it may have been seen.',
  misspelt: ({ meant }: { meant: string }) => `It looks like a misspelling of ${meant}.`,
  meantStays: ({ meant }: { meant: string }) =>
    `The fix deletes the misspelt key, and leaves ${meant} as it is.`,
  unreadKey: 'Nothing reads this key.',
  undecodable:
    'The key holds a number too large for the server to read back, so every read of its namespace by prefix fails. Give the key a new value or delete it. Neither can be undone.',

  // Limits
  noLimit: ({ table }: { table: string }) => `The ${table} table has no limit.`,
  keepsGrowing: 'Without a limit, rows are kept for ever and the database keeps growing.',
  limitConflicts: ({ own, global }: { own: string; global: string }) =>
    `The agent's limit of ${own} conflicts with global's ${global}.`,
  workersDiffer:
    "The June 2026 clean-up worker uses global's limit, and later ones use the agent's. Delete the agent's limit to make them agree.",

  // Namespaces
  ofDeletedAgent:
    'The agent was deleted, so nothing shows the keys in its namespace. Purge its monitoring rows first, while its limits are still there, and then delete the namespace.',
  ofUnreportedAgent:
    'The agent with this UUID has never reported, so nothing shows these keys yet. If it has no token, as after a restore, make one and give it to the agent. If the UUID is wrong, delete the namespace with `ngkv ns delete`.',
  notInstalled:
    'The agent with this UUID has a token, but has never reported. If the agent is still to be installed, do nothing. If it never will be, retire it.',
  ofInactiveAgent:
    'No active agent has this UUID, so nothing shows these keys. This token cannot see whether the agent was deleted or is still to be installed. Check that before you delete the namespace.',
  belongIn: ({ namespace }: { namespace: string }) => `These keys belong in ${namespace}.`,
  fixDrops: ({ keys }: { keys: string[] }) =>
    `The fix drops those that are invalid, or set there already: ${someOf(keys)}.`,
  upperCaseUuid: 'Nothing reads a namespace whose UUID is in upper case.',
  starInName:
    'The next version of NodeGet cannot read a namespace with * in its name. Rename it before you update NodeGet.',

  // What the token may not see
  cannotList: 'This token may list neither namespaces nor agents, so doctor cannot find them.',
  allowListing: 'Give it the permission to list KV namespaces.',
  cannotRead: 'This token may not read anything that doctor checks.',
  someNamespaces: 'This token sees only some namespaces; the others were not checked.',
  partlyRead: ({ count }: Count) =>
    `This token may not read all of ${plural(count, 'namespace')}; only what it may read was checked.`,

  // The report
  error: 'error',
  warning: 'warning',
  info: 'info',
  inPlaces: ({ count }: Count) => `in ${plural(count, 'place')}`,
  fix: 'fix:',
  fixAll: 'fix all:',
  morePlaces: ({ count }: Count) => `… and ${count} more. To list them all: ngkv doctor | less`,
  summary: (f: { server: string; errors: number; warnings: number; notes: number }) =>
    `${f.server}: ${plural(f.errors, 'error')}, ${plural(f.warnings, 'warning')}, ${f.notes} info.`,
  fixable: ({ count }: Count) => `\`ngkv doctor --fix\` can fix ${count}.`,
  nothingFixable: 'Nothing can be fixed automatically.',
});
