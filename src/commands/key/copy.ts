import { command } from '../define';
import { CREATE_NS, KEY, NAMESPACE, WRITE } from '../options';

const OPERANDS = {
  arguments: [
    NAMESPACE,
    KEY,
    { ...NAMESPACE, usage: '<to-ns>', help: "the destination's namespace, or @AGENT" },
    { usage: '[to-key]', help: "the destination's key (default: the same name)" },
  ],
  options: [
    { flags: '--force', help: 'replace another value at the destination' },
    CREATE_NS,
    ...WRITE,
  ],
} as const;

const CHECKED =
  'The value keeps its type, and must be valid for the destination. If the destination has ' +
  'another value, ngkv exits with 6 unless you give --force.';

export const copy = command({
  name: 'copy',
  summary: 'Copy a value to another key',
  description: CHECKED,
  ...OPERANDS,
  examples: [
    'ngkv key copy frontend_nodeget title frontend_dark --create-ns',
    'ngkv key copy @oslo-1 metadata_tags @london-1 --force',
  ],
}).runs(async () => (await import('./copy.run')).copy);

export const move = command({
  name: 'move',
  summary: 'Move or rename a key',
  description: `${CHECKED} The source is deleted only after the server has confirmed the copy.`,
  ...OPERANDS,
  examples: ['ngkv key move frontend_nodeget description frontend_nodeget old_description'],
}).runs(async () => (await import('./copy.run')).move);
