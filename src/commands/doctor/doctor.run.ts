import { EXIT } from '../../core/errors';
import { NO_COMMAND, plural } from '../../core/values/text';
import type { View } from '../../core/view';
import { examine } from '../../features/doctor/examine';
import { type Finding, messageOf } from '../../features/doctor/finding';
import { survey } from '../../features/doctor/survey';
import type { Handler } from '../define';
import { carryOut } from '../writing/carry-out';
import { prepare } from '../writing/prepare';
import type * as commands from './doctor';
import { groupedLines } from './grouped';

export const doctor: Handler<typeof commands.doctor> = async (session, input) => {
  const snapshot = await (input.fix ? session.snapshot() : session.unlockedSnapshot());
  const surveyed = await session.progress('Reading', () => survey(snapshot));
  surveyed.notes.forEach(session.note);
  const found = examine(surveyed);
  const mends = found.flatMap(({ mend }) => mend ?? []);
  const findings = input.fix && !input.dryRun ? found.filter(({ mend }) => !mend) : found;
  const json = {
    findings: findings.map((finding) => {
      const { severity, namespace, key, mend } = finding;
      const fix = finding.fix === NO_COMMAND ? null : finding.fix;
      return { severity, namespace, key, message: messageOf(finding), fix, fixable: Boolean(mend) };
    }),
  };
  const idle = 'Nothing can be fixed without a decision.';
  const fixing: View | undefined = input.fix
    ? await carryOut(session, await prepare(session, snapshot, mends, input), input, { json, idle })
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
  const rows = json.findings.map(({ severity, namespace, key, message, fix }) => [
    severity,
    namespace,
    key ?? '',
    message,
    fix ?? '',
  ]);
  return {
    json: fixing?.json ?? (() => json),
    parts: async () => [
      ...((await fixing?.parts()) ?? []),
      { lines: groupedLines(snapshot, findings) },
      summary,
    ],
    piped: async () => [...((await fixing?.parts()) ?? []), { columns: [], rows }, summary],
    notes: fixing?.notes,
    exit: count('error') > 0 ? EXIT.drift : 0,
  };
};
