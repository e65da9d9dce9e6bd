import { FIELDS, type Field } from '../../conventions/catalogue';
import type { CommandSpec, Completion, OptionSpec } from '../spec';
import {
  agentArgument,
  DELETED,
  ENCODING,
  OUTPUT,
  PREPARE,
  SECRETS,
  SELECTION,
  SELECTION_TO_CHANGE,
  WRITE,
} from './shared';

const AGENTS = agentArgument('[agent...]');
const FIELD_NAMES = FIELDS.map(({ name }) => name);
const EXPIRE_FORMAT: OptionSpec = {
  flags: '--expire-format <form>',
  help: 'store dates in this form, not in the one that the server uses',
  choices: ['ms', 'date'],
};
const COMPLETIONS: Partial<Record<Field['type']['kind'], Completion>> = {
  region: 'region',
  list: 'tag',
};

function fieldOptions({ flag, summary, type }: Field): OptionSpec[] {
  if (type.kind !== 'flag')
    return [
      {
        flags: `--${flag} <${type.kind}>`,
        help: summary,
        isValue: true,
        complete: COMPLETIONS[type.kind],
      },
    ];
  return [
    { flags: `--${flag}`, help: summary },
    { flags: `--no-${flag}`, help: `not ${flag}` },
  ];
}

const META: CommandSpec = {
  name: 'meta',
  summary: "Show and change agents' metadata",
  examples: ['ngkv agent meta get oslo-1', 'ngkv agent meta edit'],
  commands: [
    {
      name: 'get',
      summary: "Show one agent's metadata",
      arguments: [agentArgument('<agent>')],
      options: [DELETED],
      examples: ['ngkv agent meta get oslo-1', 'ngkv agent meta get oslo-1 --json'],
      load: async () => (await import('../../commands/agent-list')).get,
    },
    {
      name: 'set',
      summary: 'Set fields of the selected agents',
      arguments: [AGENTS],
      options: [
        ...FIELDS.flatMap(fieldOptions),
        {
          flags: '--add-tag <tag>',
          help: 'add a tag, and keep the others',
          repeats: true,
          complete: 'tag',
        },
        { flags: '--remove-tag <tag>', help: 'remove a tag', repeats: true, complete: 'tag' },
        EXPIRE_FORMAT,
        ...SELECTION_TO_CHANGE,
        ...WRITE,
      ],
      examples: [
        'ngkv agent meta set oslo-1 --price 5.49 --expires 2030-03-15',
        'ngkv agent meta set --where region=JP --add-tag asia --yes',
      ],
      load: async () => (await import('../../commands/agent-set')).set,
    },
    {
      name: 'unset',
      summary: 'Delete fields of the selected agents',
      arguments: [AGENTS],
      options: [
        {
          flags: '--field <field...>',
          help: "fields, or a third party's metadata_* keys",
          complete: FIELD_NAMES,
        },
        ...SELECTION_TO_CHANGE,
        ...WRITE,
      ],
      examples: ['ngkv agent meta unset oslo-1 --field latitude longitude'],
      load: async () => (await import('../../commands/agent-set')).unset,
    },
    {
      name: 'edit',
      summary: "Edit an agent's metadata in a form",
      description:
        'It shows the changes before saving, writes only those, and stops if someone else changed one meanwhile.',
      arguments: [agentArgument('[agent]', 'the agent; without one, a list to search')],
      options: [
        { flags: '--editor', help: 'edit it as YAML in $VISUAL or $EDITOR' },
        EXPIRE_FORMAT,
        DELETED,
        PREPARE,
        ...WRITE,
      ],
      examples: ['ngkv agent meta edit', 'ngkv agent meta edit oslo-1 --editor'],
      load: async () => (await import('../../commands/agent-edit')).edit,
    },
    {
      name: 'copy',
      summary: "Copy a replaced machine's metadata and limits to its successor",
      description:
        "Third parties' metadata_* keys go along. Keys that only the successor has are kept.",
      arguments: [agentArgument('<from>', 'the old agent'), agentArgument('<to>', 'the new agent')],
      options: [DELETED, PREPARE, ...WRITE],
      examples: ['ngkv agent meta copy oslo-1 0f8fad5b-d9cb-469f-a165-70867728950e --create-ns'],
      load: async () => (await import('../../commands/agent-set')).copy,
    },
  ],
};

export const AGENT: CommandSpec = {
  name: 'agent',
  summary: 'Manage the fleet: metadata, renewals, costs and spreadsheets',
  examples: ['ngkv agent list --due 14d', 'ngkv agent meta edit'],
  commands: [
    {
      name: 'list',
      summary: 'List agents',
      description:
        'A pipe gets uuid, name, tags, region, price, price_unit, price_cycle, expire_time and hidden, unless --columns chooses. --json gets every field, as stored.',
      arguments: [AGENTS],
      options: [
        {
          flags: '--sort <field>',
          help: 'sort by this field (default order, then name)',
          complete: [...FIELD_NAMES, 'uuid', 'due', 'state'],
        },
        { flags: '--reverse', help: 'reverse the order' },
        {
          flags: '--columns <a,b>',
          help: 'fields to show; also uuid, id, cost, due, state and note',
          complete: [...FIELD_NAMES, 'uuid', 'id', 'cost', 'due', 'state', 'note'],
        },
        { flags: '-q, --quiet', help: 'print UUIDs only' },
        ...SELECTION,
      ],
      examples: [
        'ngkv agent list',
        'ngkv agent list --due 14d --sort due',
        'ngkv agent list --where tag=prod --columns name,region,price',
      ],
      load: async () => (await import('../../commands/agent-list')).list,
    },
    META,
    {
      name: 'renew',
      summary: 'Move expiry dates on, by billing cycles or calendar months',
      description:
        'It adds to the stored date, as the dashboard does. An agent with no date starts from today (UTC).',
      arguments: [AGENTS],
      options: [
        {
          flags: '--cycles <n>',
          help: "add this many of the agent's cycles (default 1)",
          conflicts: ['months'],
        },
        { flags: '--months <n>', help: 'add calendar months' },
        EXPIRE_FORMAT,
        ...SELECTION_TO_CHANGE,
        ...WRITE,
      ],
      examples: ['ngkv agent renew oslo-1', 'ngkv agent renew --due 7d --months 1 --yes'],
      load: async () => (await import('../../commands/agent-renew')).renew,
    },
    {
      name: 'cost',
      summary: 'Show monthly and yearly totals per currency, and what falls due next',
      description:
        'A month costs price / cycle × 30, and a year twelve such months. Expired agents count as 0. A pipe gets `total` rows (currency, monthly, yearly, agents), then `due` rows (uuid, name, date, price, currency).',
      arguments: [AGENTS],
      options: SELECTION,
      examples: ['ngkv agent cost', 'ngkv agent cost --where tag=prod --json'],
      load: async () => (await import('../../commands/agent-cost')).cost,
    },
    {
      name: 'export',
      summary: 'Write agents as CSV for a spreadsheet',
      arguments: [AGENTS],
      options: [OUTPUT, SECRETS, ...SELECTION],
      examples: ['ngkv agent export -o fleet.csv'],
      load: async () => (await import('../../commands/agent-csv')).exportCsv,
    },
    {
      name: 'import',
      summary: "Set agents' metadata from CSV",
      description:
        'Rows are matched by the uuid column, or by name when there is none. A missing column and an empty cell change nothing.',
      arguments: [
        { usage: '<file>', help: 'a CSV file, or - for standard input', complete: 'file' },
      ],
      options: [ENCODING, EXPIRE_FORMAT, DELETED, PREPARE, ...WRITE],
      examples: ['ngkv agent import fleet.csv --dry-run', 'ngkv agent import fleet.csv --yes'],
      load: async () => (await import('../../commands/agent-csv')).importCsv,
    },
  ],
};
