import { command } from '../define';

export const schema = command({
  name: 'schema',
  summary: "Print the manifest's JSON Schema, for editors",
  examples: ['ngkv schema > ngkv.schema.json'],
}).runs(async () => (await import('./schema.run')).schema);
