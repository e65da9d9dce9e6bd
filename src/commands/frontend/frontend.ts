import { FRONTEND_REACH } from '../../core/conventions/catalogue';
import { DEFAULT_THEME } from '../../core/conventions/namespaces';
import { command, group } from '../define';
import { ENCODING, SECRETS, WRITE } from '../options';

const THEME = { usage: '[theme]', help: `the theme (default ${DEFAULT_THEME})` } as const;
const TOKEN_KEY = {
  flags: '--token-key <key>',
  help: 'for visitors who come with this token: its part before the colon',
} as const;

export const get = command({
  name: 'get',
  summary: 'Show the texts that are stored for a theme',
  description: FRONTEND_REACH,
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
}).runs(async () => (await import('./frontend.run')).get);

export const set = command({
  name: 'set',
  summary: "Set a theme's texts, or the HTML for a token's visitors",
  description: FRONTEND_REACH,
  arguments: [THEME],
  options: [
    TOKEN_KEY,
    { flags: '--title <text>', help: 'the page title', isValue: true },
    { flags: '--description <text>', help: 'the page description', isValue: true },
    { flags: '--head-file <path>', help: 'HTML for the head, from a file or -', complete: 'file' },
    { flags: '--body-file <path>', help: 'HTML for the body, from a file or -', complete: 'file' },
    ENCODING,
    ...WRITE,
  ],
  examples: ['ngkv frontend set --title "Our status"', 'ngkv frontend set --head-file head.html'],
}).runs(async () => (await import('./frontend.run')).set);

export const frontend = group({
  name: 'frontend',
  summary: "Show and set a third-party theme's title, description and custom HTML",
  description: FRONTEND_REACH,
  examples: ['ngkv frontend get', 'ngkv frontend set --title "Our status"'],
  commands: [get, set],
});
