import { FRONTEND_REACH } from '../../core/conventions/catalogue';
import { DEFAULT_THEME } from '../../core/conventions/namespaces';
import { command, group } from '../define';
import { ENCODING, SECRETS, WRITE } from '../options';

const THEME = { usage: '[theme]', help: `the theme (default ${DEFAULT_THEME})` } as const;
const TOKEN_KEY = {
  flags: '--token-key <key>',
  help: 'for visitors who use this token; give only its part before the colon',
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
      help: "whether the token's HTML replaces the theme's (the default) or follows it",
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
    {
      flags: '--head-file <path>',
      help: "a file of HTML for the page's head, or - for standard input",
      complete: 'file',
    },
    {
      flags: '--body-file <path>',
      help: "a file of HTML for the page's body, or - for standard input",
      complete: 'file',
    },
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
