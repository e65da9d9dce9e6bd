import { group } from '../define';
import { add, reissue } from './add';
import { autoLocation } from './auto-location';
import { copy } from './copy';
import { cost } from './cost';
import { edit } from './edit';
import { exportAgents } from './export';
import { get } from './get';
import { importAgents } from './import';
import { list } from './list';
import { move } from './move';
import { renew } from './renew';
import { replace, retire } from './retire';
import { set, unset } from './set';
import { tag } from './tag';

const METADATA = [get, set, unset, edit, copy];
const RETIRE = 'ngkv agent retire AGENT';

export const agent = group({
  name: 'agent',
  summary: 'Manage agents: metadata, renewals, costs and spreadsheets',
  examples: ['ngkv agent list --due 14d', 'ngkv agent edit'],
  insteadOf: {
    hide: 'ngkv agent set AGENT --hidden',
    unhide: 'ngkv agent set AGENT --no-hidden',
    untag: 'ngkv agent set AGENT --remove-tag TAG',
    search: 'ngkv agent list --search TEXT',
    find: 'ngkv agent list --search TEXT',
    create: 'ngkv agent add NAME',
    del: 'ngkv agent retire AGENT',
    rename: 'ngkv agent set AGENT --name NAME',
    delete: RETIRE,
    remove: RETIRE,
    rm: RETIRE,
  },
  commands: [
    list,
    add,
    ...METADATA,
    renew,
    cost,
    move,
    tag,
    autoLocation,
    reissue,
    retire,
    replace,
    exportAgents,
    importAgents,
    group({
      name: 'meta',
      summary: 'Another way to run agent get, set, unset, edit and copy',
      examples: ['ngkv agent meta get oslo-1', 'ngkv agent meta edit'],
      commands: METADATA,
    }),
  ],
});
