import { EXIT } from '../../core/errors';
import { inEnglish } from '../../core/language';
import { sentences } from '../../core/messages';
import { NO_COMMAND } from '../../core/values/shell';
import type { View } from '../../core/view';
import { examine } from '../../features/doctor/examine';
import { type Finding, messageOf } from '../../features/doctor/finding';
import { msg } from '../../features/doctor/messages';
import { survey } from '../../features/doctor/survey';
import { msg as planMsg } from '../../plan/messages';
import type { Handler } from '../define';
import { carryOut } from '../writing/carry-out';
import { prepare } from '../writing/prepare';
import type * as commands from './doctor';
import { groupedLines } from './grouped';

export const doctor: Handler<typeof commands.doctor> = async (session, input) => {
  const snapshot = await (input.fix ? session.snapshot() : session.unlockedSnapshot());
  const surveyed = await session.progress(planMsg.reading, () => survey(snapshot));
  surveyed.notes.forEach(session.note);
  const found = examine(surveyed);
  const autoFixes = found.flatMap(({ autoFix }) => autoFix ?? []);
  const findings = input.fix && !input.dryRun ? found.filter(({ autoFix }) => !autoFix) : found;
  const json = {
    findings: findings.map((finding) => {
      const { severity, namespace, key, autoFix } = finding;
      const fix = session.forThisServer(finding.fix);
      return {
        severity,
        namespace,
        key,
        message: inEnglish(messageOf(finding)),
        fix: fix === NO_COMMAND ? null : fix,
        fixable: Boolean(autoFix),
      };
    }),
  };
  const idle = msg.nothingFixable;
  const fixing: View | undefined = input.fix
    ? await carryOut(session, await prepare(session, snapshot, autoFixes, input), input, {
        json,
        idle,
      })
    : undefined;

  const count = (severity: Finding['severity']): number =>
    findings.filter((each) => each.severity === severity).length;
  const counts = msg.summary({
    server: snapshot.client.name,
    errors: count('error'),
    warnings: count('warning'),
    notes: count('info'),
  });
  const fixable = !input.fix && autoFixes.length > 0 && msg.fixable({ count: autoFixes.length });
  const summary = { say: sentences(counts, fixable) };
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
      { lines: groupedLines(snapshot, findings, session.forThisServer) },
      summary,
    ],
    piped: async () => [...((await fixing?.parts()) ?? []), { columns: [], rows }, summary],
    notes: fixing?.notes,
    exit: count('error') > 0 ? EXIT.drift : 0,
  };
};
