import { messages } from '../../core/language';
import { plural, quote, someOf } from '../../core/values/text';
import type { AgentState } from './roster';

type Names = { names: string[] };
type Typed = { text: string };

const HOST_NAME_DELAY = 'An agent first reports its host name five minutes after it starts.';

export const msg = messages('fleet', {
  // Tables
  columnTitle: ({ name }: { name: string }) => name,
  state: ({ state }: { state: AgentState }) => state,
  hidden: 'hidden',
  online: 'online',
  neverSeen: 'no data',
  ago: ({ count, unit }: { count: number; unit: 'd' | 'h' | 'm' }) => `${count}${unit} ago`,
  justNow: 'less than a minute ago',
  priceOnce: ({ amount }: { amount: string }) => `${amount} once`,
  pricePer: ({ amount, days }: { amount: string; days: string }) => `${amount}/${days}d`,
  lastDay: ({ day }: { day: string }) => `${day} no-renew`,
  noGroup: '(none)',

  // What completion says of each column
  uuidColumn: "the agent's UUID",
  costColumn: 'its price and cycle; as a number, its cost a month',
  dueColumn: 'the days until it expires',
  hostnameColumn: 'the host name that it reports',
  osColumn: 'its operating system',
  lastSeenColumn: 'the time of its newest summary',
  onlineColumn: 'whether it was seen within a minute',
  idColumn: 'the start of its UUID',
  noteColumn: 'whether it is hidden, and its state if that is not active',

  // Finding agents
  reading: 'Reading agents',
  noSuchAgent: ({ name }: { name: string }) => `There is no agent ${quote(name)}.`,
  noSuchUuid: ({ uuid, seesAll }: { uuid: string; seesAll: boolean }) =>
    `There is no agent ${uuid}${seesAll ? '' : ' that this token can see'}.`,
  toPrepare:
    'To prepare an agent ahead of its first report: ngkv agent set UUID --name NAME --create-ns',
  ambiguousName: ({ name, count }: { name: string; count: number }) =>
    `${quote(name)} could be any of ${count} agents.`,
  nameByUuid: 'Name one by its UUID.',
  isHostName: ({ names }: Names) => `That is the host name of ${someOf(names)}.`,
  didYouMean: ({ names }: Names) => `Did you mean ${someOf(names)}?`,
  listAgents: 'List them: ngkv agent list (--deleted shows deleted ones)',
  mayNotList: 'This token may not list agents.',
  useFullUuids:
    'Name agents by full UUID, or give the token permission to list agents or KV namespaces.',
  deniedNames: ({ name }: { name: string }) =>
    `This token may not read every agent's name, and none that it can read is ${quote(name)}. Use a UUID.`,

  // Selecting
  noSuchField: ({ name }: { name: string }) => `There is no field ${quote(name)}.`,
  fieldsAre: ({ names }: Names) => `The fields are: ${names.join(', ')}.`,
  notACondition: ({ text }: Typed) => `--where takes FIELD=VALUE, not ${quote(text)}.`,
  noValue: ({ text }: Typed) => `--where ${quote(text)} has no value. Is a shell variable unset?`,
  useMissingOrHas: ({ name }: { name: string }) =>
    `To select by absence or presence, use --missing ${name} or --has ${name}.`,
  takesOneOf: ({ name, choices }: { name: string; choices: readonly string[] }) =>
    `--where ${name} takes one of ${choices.join(', ')}.`,
  emptyItem: ({ text }: Typed) => `--where ${quote(text)} has an empty item.`,
  excludesNobody: ({ text }: Typed) => `--where ${quote(text)} would exclude nobody.`,
  nearMiss: (facts: { text: string; isNegated: boolean; guess: string }) =>
    `--where ${quote(facts.text)} ${facts.isNegated ? 'excludes' : 'matches'} no agent. Did you mean ${quote(facts.guess)}?`,
  notComparable: ({ operator, name }: { operator: string; name: string }) =>
    `${operator} works on numbers and dates, and ${name} is neither.`,
  badBound: ({ start, isDate, text }: { start: string; isDate: boolean; text: string }) =>
    `--where ${start} takes ${isDate ? 'a day as YYYY-MM-DD' : 'a number'}, not ${quote(text)}.`,
  needsCurrency: ({ text, codes }: { text: string; codes: string[] }) =>
    `--where ${quote(text)} needs a currency: the costs are in ${codes.join(', ')}.`,
  cannotCompareCosts: ({ codes, target }: { codes: string[]; target: string }) =>
    `There is no rate from ${codes.join(', ')} to ${target}, so their costs cannot be compared.`,
  leaveOutWith: ({ option }: { option: string }) => `Leave them out with ${option}.`,
  sortedApart: ({ codes }: { codes: string[] }) =>
    `There is no rate for ${codes.join(', ')}, so costs in each of these currencies are sorted separately.`,
  needsSelection: '--deleted and --allow-empty need a selection.',
  addSelection:
    'Add --agent, --all, --where or --due. For deleted agents only: --deleted --where state=deleted',
  noneSelected: 'No agent is selected.',
  howToSelect: 'Name agents, or use --all, --where or --due.',
  noneMatches: 'No agent matches the selection.',
  allowEmpty: 'Add --allow-empty if that should not count as a failure.',
  deniedSelection: ({ what }: { what: 'seen' | 'system' | 'metadata' }) =>
    ({
      seen: 'This token may not read when agents were last seen, on which this selection depends.',
      system:
        "This token may not read agents' host names and systems, on which this selection depends.",
      metadata: 'This token may not read the metadata that this selection depends on.',
    })[what],
  leftOut: ({ count }: { count: number }) =>
    `Left out ${plural(count, 'agent')} whose metadata this token may not read.`,

  // Expiry dates
  expiryBack: ({ names }: Names) =>
    `This moves the expiry date of ${someOf(names, 5)} back, which may undo a renewal.`,
  expiryFormDenied: ({ path }: { path: string }) =>
    `This token may not read ${path}, so ngkv cannot tell whether to store a date or milliseconds.`,
  chooseExpiryForm: 'Add --expire-format date, which the dashboard reads, or --expire-format ms.',

  // Tags
  brokenTags: ({ names }: Names) =>
    `Skipped these agents, because their tags are not a list of text (see ngkv doctor): ${someOf(names)}`,
  notOneTag: ({ text }: Typed) =>
    `${quote(text)} is not one tag: a tag cannot be blank or contain a comma.`,
  tagsNotList: ({ value }: { value: string }) => `Its tags, ${value}, are not a list.`,
  replaceTags: 'Replace them with --tags.',
  noSuchTag: ({ tag }: { tag: string }) => `No selected agent has the tag ${quote(tag)}.`,
  listTags: 'List them: ngkv agent tag list',

  // Names from hosts
  deniedHostNames: "This token may not read agents' host names.",
  noHostName: ({ names }: Names) =>
    `These agents have reported no host name, so they keep their names: ${someOf(names)}. ${HOST_NAME_DELAY}`,
  noHostNameYet: ({ names }: Names) =>
    `${HOST_NAME_DELAY} These agents have reported none yet: ${someOf(names, 3)}.`,
  sharedHostName: ({ names }: Names) =>
    `Skipped these host names, because two agents would share a name: ${someOf(names)}. Name them yourself: ngkv agent edit --missing name`,

  // Copying and moving
  sameAgent: 'The source and the destination are the same agent.',
  deniedCopy: ({ uuid }: { uuid: string }) =>
    `This token may not read all the metadata and limits of ${uuid}.`,
  notAnotherAgent: ({ name }: { name: string }) =>
    `${quote(name)} is not another agent in the list.`,
  orderNotNumber: ({ names }: Names) =>
    `The list cannot be sorted, because the order of ${someOf(names)} is not a number.`,
  fixOrder: 'Fix it with `ngkv doctor --fix`, or with `ngkv agent set AGENT --order N`.',
  ordersTooLarge: 'The order numbers at that place are too large to fit another between them.',
  useSmallerOrders: 'Give the agents there smaller numbers: ngkv agent set AGENT --order N',

  // Auto-location
  noCron: ({ cron }: { cron: string }) => `This server has no ${cron} cron.`,
  runBootstrap: "To create it, run Bootstrap, NodeGet's set-up script.",
  locationOn:
    'Within the hour, auto-location overwrites the region and coordinates of every online agent.',
  locationOff: 'The dashboard still looks up the location once for each agent that it adds.',
  cronDenied: ({ cron, permission }: { cron: string; permission: 'read' | 'write' }) =>
    `This token may not ${permission === 'read' ? 'see' : 'switch'} the ${cron} cron.`,
  cronPermission: ({ permission }: { permission: string }) =>
    `It needs {"crontab": "${permission}"} in the scope "global".`,
  switchCron: ({ cron, enable }: { cron: string; enable: boolean }) =>
    `turn the ${cron} cron ${enable ? 'on' : 'off'}`,
});
