import { invalidInput, problemOf, usageError } from '../../core/errors';
import { at, verbatim } from '../../core/messages';
import { assertStorable } from '../../core/values/json';
import { nothing } from '../../core/view';
import { seedDemo } from '../../sandbox/demo';
import { msg } from '../../sandbox/messages';
import { Sandbox } from '../../sandbox/sandbox';
import { runInside, type SandboxAccess } from '../../sandbox/shell';
import type { Handler } from '../define';
import type { Session } from '../session';
import type * as commands from './sandbox';

/** A copy of production may hold invalid values, so only what no server could store is refused. */
async function seedFrom(
  { surroundings }: Session,
  sandbox: Sandbox,
  paths: string[],
  overlays?: string[],
): Promise<void> {
  const [{ loadLayers, manifestOf }, { keysOf, onlyDeletes }, { scopeOf }] = await Promise.all([
    import('../../features/manifests/layers'),
    import('../../features/manifests/manifest'),
    import('../../plan/scope'),
  ]);
  const layers = await loadLayers(paths, overlays, { surroundings });
  const manifest = manifestOf(layers, scopeOf({}), surroundings.env);
  const { namespaces, problems, deletedAgents } = manifest;
  for (const { origin, value } of keysOf(manifest)) {
    const problem = problemOf(() => assertStorable(value));
    if (problem) problems.push(origin ? at(origin, problem) : problem);
  }
  if (problems.length > 0) throw invalidInput(problems);
  for (const [namespace, entry] of namespaces) {
    const values = [...entry.keys].map(([key, { value }]) => [key, value] as const);
    if (!onlyDeletes(entry)) sandbox.seed(namespace, values);
    for (const key of entry.deletes.keys()) sandbox.store.delete(namespace, key);
  }
  for (const uuid of deletedAgents) sandbox.monitoring.agents.set(uuid, true);
}

async function serve(session: Session, address: SandboxAccess): Promise<never> {
  const lines = [`NODEGET_URL=${address.url}`, `NODEGET_TOKEN=${address.token}`];
  await session.show({ json: () => address, parts: () => [{ lines }], showsSecrets: true });
  session.say(msg.serving);
  return new Promise(() => {});
}

async function openShell(
  session: Session,
  address: SandboxAccess,
  isDemo?: boolean,
): Promise<number> {
  const { env, self } = session.surroundings;
  const showFleet = (): Promise<number> => runInside(session, address, [...self, 'agent', 'list']);
  if (!session.isInteractive) {
    session.say(msg.noTerminal);
    return showFleet();
  }
  if (isDemo) await showFleet();
  session.say(verbatim(''));
  session.say(msg.welcome);
  const forDemo = isDemo ? ['ngkv ui', 'ngkv limits get', 'ngkv agent cost'] : [];
  session.say(msg.tryThese({ commands: [...forDemo, 'ngkv --help'] }));
  const code = await runInside(session, address, [env.SHELL || env.COMSPEC || 'sh']);
  session.say(msg.gone);
  return code;
}

export const sandbox: Handler<typeof commands.sandbox> = async (session, input) => {
  if (input.overlay && !input.from) throw usageError(msg.overlayNeedsFrom);
  const server = new Sandbox(session.surroundings, {
    maxKeys: input.maxKeys,
    whenFull: input.whenFull,
    ttl: input.ttl,
  });
  if (input.demo) seedDemo(server);
  if (input.from) await seedFrom(session, server, input.from, input.overlay);
  const address = { url: await server.listen(input.port), token: server.tokens.root };
  try {
    if (input.command.length > 0) return nothing(await runInside(session, address, input.command));
    if (input.port !== undefined) return await serve(session, address);
    return nothing(await openShell(session, address, input.demo));
  } finally {
    server.close();
  }
};
