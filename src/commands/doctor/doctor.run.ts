import { pathOf } from '../../changes/model';
import { agentName } from '../../changes/names';
import { examine } from '../../doctor/examine';
import type { Finding } from '../../doctor/finding';
import { EXIT } from '../../errors';
import type { Snapshot } from '../../nodeget/snapshot';
import { plural } from '../../values/text';
import type { Line, View } from '../../view/model';
import type { Handler } from '../define';
import { carryOut, plan } from '../writing/carry-out';
import type * as commands from './doctor';

const COLOURS = { error: 'red', warning: 'yellow', info: 'cyan' } as const;

function findingLines(
  snapshot: Snapshot,
  { severity, namespace, key, message, fix }: Finding,
): Line[] {
  const where = pathOf({
    namespace: agentName(snapshot, namespace) ?? namespace,
    key: key ?? undefined,
  });
  return [
    [{ text: severity, colour: COLOURS[severity] }, ' ', { text: where, colour: 'bold' }],
    { prose: message, indent: '  ' },
    ['  ', { text: 'fix:', colour: 'dim' }, ` ${fix}`],
    '',
  ];
}

export const doctor: Handler<typeof commands.doctor> = async (session, input) => {
  const snapshot = await (input.fix ? session.snapshot() : session.glance());
  const found = await session.progress('Reading', () => examine(snapshot, session.note));
  const mends = found.flatMap(({ mend }) => mend ?? []);
  const findings = input.fix && !input.dryRun ? found.filter(({ mend }) => !mend) : found;
  const json = {
    findings: findings.map(({ severity, namespace, key, message, fix, mend }) => ({
      severity,
      namespace,
      key,
      message,
      fix,
      fixable: Boolean(mend),
    })),
  };
  const idle = 'Nothing can be fixed without a decision.';
  const fixing: View | undefined = input.fix
    ? await carryOut(session, await plan(session, snapshot, mends, input), input, { json, idle })
    : undefined;

  const count = (severity: Finding['severity']): number =>
    findings.filter((each) => each.severity === severity).length;
  const counts = [
    plural(count('error'), 'error'),
    plural(count('warning'), 'warning'),
    plural(count('info'), 'note'),
  ];
  const fixable =
    !input.fix && mends.length > 0 ? ` \`ngkv doctor --fix\` mends ${mends.length}.` : '';
  const summary = { say: `${snapshot.client.name}: ${counts.join(', ')}.${fixable}` };
  const rows = findings.map(({ severity, namespace, key, message, fix }) => [
    severity,
    namespace,
    key ?? '',
    message,
    fix,
  ]);
  return {
    json: fixing?.json ?? (() => json),
    parts: () => [
      ...(fixing?.parts() ?? []),
      { lines: findings.flatMap((each) => findingLines(snapshot, each)) },
      summary,
    ],
    piped: () => [...(fixing?.parts() ?? []), { columns: [], rows }, summary],
    notes: fixing?.notes,
    exit: count('error') > 0 ? EXIT.drift : 0,
  };
};
