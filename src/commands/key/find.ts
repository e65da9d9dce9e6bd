import { command } from '../define';
import { NAMESPACE } from '../options';

export const find = command({
  name: 'find',
  summary: "Search keys' names and values",
  description:
    'The text is not a pattern, and upper and lower case are the same. Finding nothing is not an error.',
  arguments: [
    { usage: '<text>', help: 'what to look for' },
    { ...NAMESPACE, usage: '[ns...]', help: 'namespaces, or @AGENT (default: all)' },
  ],
  options: [{ flags: '--secrets', help: 'search and show secret values, and show private ones' }],
  examples: ['ngkv key find edge', 'ngkv key find limit global @oslo-1 --json'],
}).runs(async () => (await import('./find.run')).find);
