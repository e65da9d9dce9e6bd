import { LIMITS } from '../../conventions/catalogue';
import { DEFAULT_THEME } from '../../conventions/namespaces';
import type { ArgumentSpec, CommandSpec, OptionSpec } from '../spec';
import { AGENT_OPTION, ENCODING, SECRETS, SELECTION, SELECTION_TO_CHANGE, WRITE } from './shared';

const NAMES = LIMITS.map(({ name }) => name);
const NAME: ArgumentSpec = {
  usage: '<name>',
  help: `${NAMES.join(', ')}, or the full key`,
  complete: NAMES,
};
const DURATION: ArgumentSpec = {
  usage: '<duration>',
  help: 'such as 15m, 7d or 1y; a bare number is milliseconds',
  isValue: true,
};
const CHANGE_LIMITS = [AGENT_OPTION, ...SELECTION_TO_CHANGE, ...WRITE];
const THEME: ArgumentSpec = { usage: '[theme]', help: `the theme (default ${DEFAULT_THEME})` };
const TOKEN_KEY: OptionSpec = {
  flags: '--token-key <key>',
  help: 'for visitors who come with this token: its part before the colon',
};

export const LIMIT_COMMANDS: CommandSpec = {
  name: 'limits',
  summary: 'Show, set and enforce how long monitoring data is kept',
  examples: ['ngkv limits get', 'ngkv limits set task 7d'],
  commands: [
    {
      name: 'get',
      summary: "Show global's limits, or those in force for the selected agents",
      options: [AGENT_OPTION, ...SELECTION],
      examples: ['ngkv limits get', 'ngkv limits get --agent oslo-1 --json'],
      load: async () => (await import('../../commands/limits')).get,
    },
    {
      name: 'set',
      summary: 'Set a limit in global, or for the selected agents',
      description:
        'Lowering a limit deletes data, so it needs confirmation. No limit means for ever, so setting the first one lowers it.',
      arguments: [NAME, DURATION],
      options: CHANGE_LIMITS,
      examples: [
        'ngkv limits set task 7d',
        'ngkv limits set summary 14d --where tag=staging --yes',
      ],
      load: async () => (await import('../../commands/limits')).set,
    },
    {
      name: 'unset',
      summary: 'Delete a limit in global, or for the selected agents',
      arguments: [NAME],
      options: CHANGE_LIMITS,
      examples: ['ngkv limits unset task', 'ngkv limits unset summary --agent oslo-1'],
      load: async () => (await import('../../commands/limits')).unset,
    },
    {
      name: 'purge',
      summary: 'Delete the monitoring rows that the limits say should be gone',
      description:
        "This cannot be undone. It covers every agent, deleted ones too. Each window ends at the agent's newest row that is not in the future, so an agent that went offline keeps its last window.",
      options: [
        {
          flags: '--only <name...>',
          help: 'only these tables',
          complete: LIMITS.flatMap(({ name, fallback }) => (fallback ? [] : name)),
        },
        { flags: '--older-than <duration>', help: 'use this in place of the stored limits' },
        {
          flags: '--max-records <n>',
          help: 'also keep only the newest N rows per agent and table',
        },
        ...CHANGE_LIMITS,
      ],
      examples: [
        'ngkv limits purge --dry-run',
        'ngkv limits purge --yes',
        'ngkv limits purge --only task --max-records 1000 --yes',
      ],
      load: async () => (await import('../../commands/purge')).purge,
    },
  ],
};

export const SNAPSHOT_INTERVAL: CommandSpec = {
  name: 'snapshot-interval',
  summary: 'Show and set the time between traffic snapshots',
  examples: ['ngkv snapshot-interval get', 'ngkv snapshot-interval set 5m'],
  commands: [
    {
      name: 'get',
      summary: 'Show the interval in force',
      examples: ['ngkv snapshot-interval get'],
      load: async () => (await import('../../commands/limits')).getSnapshotInterval,
    },
    {
      name: 'set',
      summary: 'Set the interval, in whole minutes',
      arguments: [DURATION],
      options: WRITE,
      examples: ['ngkv snapshot-interval set 5m'],
      load: async () => (await import('../../commands/limits')).setSnapshotInterval,
    },
    {
      name: 'unset',
      summary: 'Go back to the default of 15 minutes',
      options: WRITE,
      examples: ['ngkv snapshot-interval unset'],
      load: async () => (await import('../../commands/limits')).unsetSnapshotInterval,
    },
  ],
};

export const FRONTEND: CommandSpec = {
  name: 'frontend',
  summary: "Show and set a status page's title, description and custom HTML",
  examples: ['ngkv frontend get', 'ngkv frontend set --title "Our status"'],
  commands: [
    {
      name: 'get',
      summary: 'Show what a visitor gets',
      arguments: [THEME],
      options: [
        TOKEN_KEY,
        {
          flags: '--merge <how>',
          help: "take the token's HTML if it has any (the default), or put it after the theme's",
          choices: ['prefer', 'join'],
        },
        SECRETS,
      ],
      examples: [
        'ngkv frontend get',
        'ngkv frontend get --token-key AbCdEfGh12345678 --merge join --json',
      ],
      load: async () => (await import('../../commands/frontend')).get,
    },
    {
      name: 'set',
      summary: "Set a theme's texts, or the HTML for a token's visitors",
      arguments: [THEME],
      options: [
        TOKEN_KEY,
        { flags: '--title <text>', help: 'the page title', isValue: true },
        { flags: '--description <text>', help: 'the page description', isValue: true },
        {
          flags: '--head-file <path>',
          help: 'HTML for the head, from a file or -',
          complete: 'file',
        },
        {
          flags: '--body-file <path>',
          help: 'HTML for the body, from a file or -',
          complete: 'file',
        },
        ENCODING,
        ...WRITE,
      ],
      examples: [
        'ngkv frontend set --title "Our status"',
        'ngkv frontend set --head-file head.html',
      ],
      load: async () => (await import('../../commands/frontend')).set,
    },
  ],
};
