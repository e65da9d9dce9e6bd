import { messages } from '../../core/language';
import { someOf } from '../../core/values/text';

export type Power = 'run' | 'write' | 'read-secrets';
type Key = { key?: string };
type Buckets = { buckets: string[] };

const POWERS = {
  run: 'run commands',
  write: 'change data',
  'read-secrets': 'read secrets or private values',
};

export const msg = messages('doctor-themes', {
  refused: ({ key }: Key) =>
    key
      ? `The token ${key} was deleted, or has a new secret.`
      : 'The server does not accept the token that is listed for it.',
  expired: ({ key }: Key) => `The token ${key} has expired.`,
  mayDo: ({ key, powers }: { key: string; powers: Power[] }) =>
    `The token ${key} may ${new Intl.ListFormat('en-GB').format(powers.map((each) => POWERS[each]))}.`,
  deadInTheme:
    "With a dead token, a theme shows none of this server's agents. In the dashboard, give the theme a visitor token that works.",
  deadPreset:
    'The dashboard offers the tokens in this key to themes, and a theme that gets a dead one shows no agents. Replace the token, or remove its entry.',
  tooPowerful:
    "A theme's config.json is public, so anyone can use the tokens in it. Delete this token, since it may have been copied, and give the theme a visitor token in the dashboard.",
  superToken:
    "This theme's config.json is public and holds the super token, so anyone can take over the server and run commands on every agent. Give the theme a visitor token in the dashboard. Then replace the super token on the server's host, and look for tokens, crons and workers that you did not make.",

  needsSuper: 'Only the super token can list themes, so their config.json files were not checked.',
  unread: ({ buckets }: Buckets) =>
    `The server could not read config.json in ${someOf(buckets)}, so it was not checked.`,
  allForeign: ({ buckets }: Buckets) =>
    `The tokens in ${someOf(buckets)} are unknown here and are listed for other addresses, so they were not checked.`,
});
