import { command } from '../define';
import { CREATE_NS, ENCODING, KEY, NAMESPACE, WRITE } from '../options';
import { PATH } from './get';

export const TYPE = {
  flags: '--type <type>',
  help: 'store the value as this type, with no conversion',
  choices: ['string', 'json'],
} as const;

export const set = command({
  name: 'set',
  summary: "Set a key's value",
  description:
    'A key that NodeGet gives a meaning takes its own kind of value (7d, jp, a,b), which is ' +
    'checked. For any other key, the value is stored as JSON if it is an object, an array, a ' +
    'quoted string, true, false, null or a plain number, and otherwise as a string.\n\n' +
    '--if-absent and --if-value check and then write. Runs on one machine wait for each ' +
    'other, but the server has no compare-and-set, so another machine can write between the ' +
    'two steps. With --path, both options test that member.',
  arguments: [
    NAMESPACE,
    KEY,
    {
      usage: '[value]',
      help: 'the value; put -- before one that starts with a dash',
      isValue: true,
    },
  ],
  options: [
    {
      flags: '--file <path>',
      help: 'read the value from a file, or - for standard input',
      complete: 'file',
    },
    { ...PATH, conflicts: ['createNs'] },
    TYPE,
    ENCODING,
    {
      flags: '--if-absent',
      help: 'if the key exists, change nothing and exit with 0',
      conflicts: ['ifValue'],
    },
    {
      flags: '--if-value <value>',
      help: 'write only if the key has this value; otherwise exit with 6',
      isValue: true,
      conflicts: ['createNs'],
    },
    CREATE_NS,
    ...WRITE,
  ],
  examples: [
    'ngkv key set global database_limit_task 7d',
    `ngkv key set app config '{"retries": 3}' --create-ns`,
    'ngkv key set @oslo-1 metadata_rack B12',
    'ngkv key set @oslo-1 metadata_tags --path /- backup',
    'echo "Back at noon" | ngkv key set frontend_nodeget description --file -',
  ],
}).runs(async () => (await import('./set.run')).set);
