import { command } from '../define';
import { OVERLAY } from '../manifests/options';
import { count, duration } from '../options';

export const sandbox = command({
  name: 'sandbox',
  summary: 'Try commands safely, on a simulated NodeGet server in memory',
  description:
    'It runs COMMAND, or else a shell, with ngkv pointed at the sandbox, and discards ' +
    'everything afterwards. Your saved contexts, proxies and history are not used inside. ' +
    'With --port and no COMMAND, it only runs the server, and prints its URL and token.',
  arguments: [
    { usage: '[command...]', help: 'what to run, after --', isValue: true, complete: 'file' },
  ],
  options: [
    { flags: '--demo', help: 'start with made-up agents' },
    {
      flags: '--from <file>',
      help: 'start with what a manifest holds',
      repeats: true,
      complete: 'file',
    },
    OVERLAY,
    {
      flags: '--port <n>',
      help: 'listen on this loopback port; 0 picks a free one',
      parse: count(0, 65_535),
    },
    {
      flags: '--max-keys <n>',
      help: 'the most keys that it holds; each namespace counts as one too (default 65536)',
      parse: count(),
    },
    {
      flags: '--when-full <what>',
      help: 'when it is full, refuse new keys (the default) or drop the one written longest ago',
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
