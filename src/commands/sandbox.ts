import type { Context } from '../cli/context';
import { parseCount } from '../conventions/decimals';
import { parseDuration } from '../conventions/durations';
import { invalidInput, problemOf } from '../errors';
import { seedDemo } from '../sandbox/demo';
import { Sandbox } from '../sandbox/sandbox';
import { runInside } from '../sandbox/shell';
import { assertStorable } from '../values/json';

interface Input {
  command: string[];
  demo?: boolean;
  from?: string[];
  port?: string;
  maxKeys?: string;
  whenFull?: 'refuse' | 'evict';
  ttl?: string;
}

/** A copy of production may hold invalid values, so only what no server could store is refused. */
async function seedFrom(context: Context, sandbox: Sandbox, paths: string[]): Promise<void> {
  const [{ readManifests }, { scopeOf }] = await Promise.all([
    import('../manifests/manifest'),
    import('../manifests/scope'),
  ]);
  const { namespaces, problems } = await readManifests(paths, scopeOf({}), context);
  for (const { origin, value } of [...namespaces.values()].flatMap(({ keys }) => [
    ...keys.values(),
  ])) {
    const problem = problemOf(() => assertStorable(value));
    if (problem) problems.push(`${origin}: ${problem}`);
  }
  if (problems.length > 0) throw invalidInput(problems);
  for (const [namespace, { keys }] of namespaces)
    sandbox.seed(
      namespace,
      [...keys].map(([key, { value }]) => [key, value]),
    );
}

export async function sandbox(context: Context, input: Input): Promise<number> {
  const { out } = context;
  const port = parseCount(input.port, '--port', 0, 65_535);
  const server = new Sandbox({
    maxKeys: parseCount(input.maxKeys, '--max-keys'),
    whenFull: input.whenFull,
    ttl: input.ttl === undefined ? undefined : parseDuration(input.ttl, '--ttl'),
  });
  if (input.demo) seedDemo(server);
  if (input.from) await seedFrom(context, server, input.from);
  const address = { url: await server.listen(port), token: server.tokens.root };

  try {
    if (input.command.length > 0) return await runInside(context, address, input.command);
    if (port !== undefined) {
      if (out.wantsJson) out.json(address);
      else out.lines([`NODEGET_URL=${address.url}`, `NODEGET_TOKEN=${address.token}`]);
      out.note('Serving from memory until Ctrl-C.');
      return await new Promise(() => {});
    }
    const showFleet = (): Promise<number> =>
      runInside(context, address, [process.execPath, process.argv[1] as string, 'agent', 'list']);
    if (!context.isInteractive) {
      out.note(
        'There is no terminal to open a shell in, so here is the fleet. To run something: ngkv sandbox -- COMMAND',
      );
      return await showFleet();
    }
    if (input.demo) await showFleet();
    out.note('');
    out.note('In this shell, ngkv talks to a sandbox in memory. Type exit to discard it.');
    out.note(
      input.demo
        ? 'Try: ngkv agent meta edit · ngkv limits get · ngkv agent cost · ngkv --help'
        : 'Try: ngkv --help',
    );
    const code = await runInside(context, address, [
      process.env.SHELL || process.env.COMSPEC || 'sh',
    ]);
    out.note('The sandbox is gone. From here on, ngkv talks to your real servers.');
    return code;
  } finally {
    server.close();
  }
}
