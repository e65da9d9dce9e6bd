import { command } from '../define';
import { count, duration } from '../options';

export const sandbox = command({
  name: 'sandbox',
  summary: 'Try or rehearse against a NodeGet server in memory',
  description:
    'It runs COMMAND, or else a shell, with ngkv pointed at the sandbox, and discards everything ' +
    'afterwards. Saved contexts, proxies and the real history are out of reach inside. With --port and ' +
    'no COMMAND it only serves, and prints its URL and token.',
  arguments: [
    { usage: '[command...]', help: 'what to run, after --', isValue: true, complete: 'file' },
  ],
  options: [
    { flags: '--demo', help: 'start with a made-up fleet' },
    {
      flags: '--from <file>',
      help: 'start with what a manifest holds',
      repeats: true,
      complete: 'file',
    },
    {
      flags: '--port <n>',
      help: 'listen on this loopback port; 0 for any',
      parse: count(0, 65_535),
    },
    {
      flags: '--max-keys <n>',
      help: 'the most keys it holds, markers included (default 65536)',
      parse: count(),
    },
    {
      flags: '--when-full <what>',
      help: 'refuse a new key (the default), or evict the oldest written',
      choices: ['refuse', 'evict'],
    },
    {
      flags: '--ttl <duration>',
      help: 'expire a key this long after its last write',
      parse: duration(),
    },
  ],
  examples: [
    'ngkv sandbox --demo',
    'ngkv sandbox --from backup.yaml -- ngkv apply nodeget.yaml --yes',
    'ngkv sandbox --port 2211',
  ],
}).runs(async () => (await import('./sandbox.run')).sandbox);
