import { agent } from './agent/agent';
import { context } from './context/context';
import { group } from './define';
import { doctor } from './doctor/doctor';
import { frontend } from './frontend/frontend';
import { history } from './history/history';
import { track } from './history/track';
import { undo } from './history/undo';
import { key } from './key/key';
import { limits } from './limits/limits';
import { snapshotInterval } from './limits/snapshot-interval';
import { apply, diff } from './manifests/apply';
import { exportStore } from './manifests/export';
import { plan } from './manifests/plan';
import { schema } from './manifests/schema';
import { validate } from './manifests/validate';
import { ns } from './ns/ns';
import { GLOBAL_OPTIONS } from './options';
import { completion } from './setup/completion';
import { config } from './setup/config';
import { sandbox } from './setup/sandbox';
import { status } from './setup/status';
import { token } from './token/token';
import { ui } from './ui/ui';

const HEADINGS = {
  'The store:': [ui, agent, limits, snapshotInterval, frontend, key, ns],
  'Configuration as code:': [exportStore, validate, diff, plan, apply, doctor, schema],
  'Seeing and undoing changes:': [history, track, undo],
  'Setting up:': [context, status, token, config, completion, sandbox],
};

export const ROOT = group({
  name: 'ngkv',
  summary: "Manage a NodeGet server's key-value store, and check values before they are written",
  options: GLOBAL_OPTIONS,
  insteadOf: {
    backup: 'ngkv export --secrets --state -o FILE',
    restore: 'ngkv apply FILE',
    login: 'ngkv context add NAME --url URL',
    connect: 'ngkv context add NAME --url URL',
    init: 'ngkv context add NAME --url URL',
    logout: 'ngkv context remove NAME',
    put: 'ngkv key set NS KEY VALUE',
    language: 'ngkv config set language zh',
    version: 'ngkv --version',
    '-v': 'ngkv --version',
    '--lang': 'ngkv config set language zh',
  },
  commands: Object.entries(HEADINGS).flatMap(([heading, commands]) =>
    commands.map((each) => ({ ...each, group: heading })),
  ),
  examples: [
    'ngkv sandbox --demo',
    'ngkv context add prod --url https://nodeget.example.com',
    'ngkv agent list --due 14d',
    'ngkv limits set task 7d',
  ],
});
