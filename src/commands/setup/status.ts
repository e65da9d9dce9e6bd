import { command } from '../define';

export const status = command({
  name: 'status',
  summary: "Show the server's version, latency and tables, and what the token may do",
  examples: ['ngkv status', 'ngkv status --json'],
}).runs(async () => (await import('./status.run')).status);
