import { pathOf, type WriteOptions } from '../changes/model';
import { agentName } from '../changes/names';
import { write } from '../changes/write';
import type { Context } from '../cli/context';
import { LIMIT_PREFIX, METADATA_PREFIX, SNAPSHOT_INTERVAL } from '../conventions/catalogue';
import { GLOBAL, kindOf } from '../conventions/namespaces';
import { bySeverity, type Finding } from '../doctor/finding';
import { keyFindings } from '../doctor/key-checks';
import { serverFindings } from '../doctor/server-checks';
import { CliError, EXIT } from '../errors';
import { loadRoster } from '../fleet/roster';
import { deniedRead, type Snapshot } from '../nodeget/snapshot';
import type { Output } from '../terminal/output';
import { withProgress } from '../terminal/progress';
import { unique } from '../values/collections';
import { byText, escapeControls, plural, sortedEntries, wrapAt } from '../values/text';

/** Other programs' namespaces can hold megabytes of files, and only NodeGet's own keys are of interest there. */
const STRAY_PREFIXES = [METADATA_PREFIX, LIMIT_PREFIX, SNAPSHOT_INTERVAL.key];

async function examine(out: Output, snapshot: Snapshot): Promise<Finding[]> {
  const roster = await loadRoster(snapshot);
  if (!roster.isListed && !(await snapshot.reachable())) {
    throw new CliError(
      'denied',
      'This token may list neither namespaces nor agents, so doctor cannot find them.',
      'Give it the right to list KV namespaces.',
    );
  }
  if (!snapshot.listsAll)
    out.warn('This token sees only some namespaces; the others were not checked.');
  const namespaces = unique([
    GLOBAL,
    ...((await snapshot.reachable()) ?? []),
    ...roster.states.keys(),
  ])
    .filter((name) => name !== '')
    .sort(byText);
  const wants = namespaces.flatMap((namespace) =>
    (kindOf(namespace) === 'other' ? STRAY_PREFIXES : ['']).map((prefix) => ({
      namespace,
      prefix,
    })),
  );
  await snapshot.load(wants);
  if (!wants.some(({ namespace, prefix }) => snapshot.mayReadUnder(namespace, prefix)))
    throw deniedRead('anything that doctor checks');
  const partly = unique(
    wants
      .filter(({ namespace, prefix }) => !snapshot.isComplete(namespace, prefix))
      .map(({ namespace }) => namespace),
  );
  if (partly.length > 0)
    out.warn(
      `This token may not read all of ${plural(partly.length, 'namespace')}; only what it may read was checked.`,
    );

  const ofKeys = namespaces.flatMap((namespace) =>
    sortedEntries(snapshot.values(namespace)).flatMap(([key, value]) =>
      keyFindings(namespace, key, value),
    ),
  );
  return [...ofKeys, ...serverFindings(snapshot, namespaces, roster)].sort(bySeverity);
}

async function print(out: Output, snapshot: Snapshot, findings: Finding[]): Promise<void> {
  if (!out.isTerminal)
    return out.table(
      [],
      findings.map(({ severity, namespace, key, message, fix }) => [
        severity,
        namespace,
        key ?? '',
        message,
        fix,
      ]),
    );
  const { paint } = out;
  const colours = { error: paint.red, warning: paint.yellow, info: paint.cyan };
  for (const { severity, namespace, key, message, fix } of findings) {
    const where = pathOf({
      namespace: agentName(snapshot, namespace) ?? namespace,
      key: key ?? undefined,
    });
    out.write(
      `${colours[severity](severity)} ${paint.bold(escapeControls(where))}\n  ${wrapAt(Math.max(40, process.stdout.columns || 80) - 2, escapeControls(message), '  ')}\n  ${paint.dim('fix:')} ${escapeControls(fix)}\n\n`,
    );
  }
}

export async function doctor(
  context: Context,
  input: WriteOptions & { fix?: boolean },
): Promise<number> {
  const { out } = context;
  const snapshot = await context.snapshot();
  const found = await withProgress(out, 'Reading', examine(out, snapshot));
  const mends = found.flatMap(({ mend }) => mend ?? []);
  const findings = input.fix && !input.dryRun ? found.filter(({ mend }) => !mend) : found;
  const report = {
    findings: findings.map(({ severity, namespace, key, message, fix, mend }) => ({
      severity,
      namespace,
      key,
      message,
      fix,
      fixable: Boolean(mend),
    })),
  };

  if (input.fix)
    await write(
      context,
      { intents: mends, snapshot, report, idle: 'Nothing can be fixed without a decision.' },
      input,
    );
  else if (out.wantsJson) out.json(report);
  if (!out.wantsJson) {
    await print(out, snapshot, findings);
    const count = (severity: Finding['severity']): number =>
      findings.filter((each) => each.severity === severity).length;
    const fixable =
      !input.fix && mends.length > 0 ? ` \`ngkv doctor --fix\` mends ${mends.length}.` : '';
    out.note(
      `${snapshot.client.name}: ${plural(count('error'), 'error')}, ${plural(count('warning'), 'warning')}, ${plural(count('info'), 'note')}.${fixable}`,
    );
  }
  return findings.some(({ severity }) => severity === 'error') ? EXIT.drift : 0;
}
