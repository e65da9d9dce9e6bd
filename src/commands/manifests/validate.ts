import { command } from '../define';
import { ENCODING } from '../options';
import { FILES, OVERLAY } from './options';

export const validate = command({
  name: 'validate',
  summary: 'Check manifests without a server, and exit with 2 if anything is wrong',
  description:
    "It needs no token and no !env variable, so it suits a pre-commit hook or a fork's pull request.",
  arguments: [FILES],
  options: [OVERLAY, ENCODING],
  examples: ['ngkv validate nodeget.yaml'],
}).runs(async () => (await import('./validate.run')).validate);
