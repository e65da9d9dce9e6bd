import { NO_COMMAND } from '../../core/values/shell';
import { agentFindings } from './agent-checks';
import { expiryFindings } from './expiry-checks';
import { bySeverity, type Finding } from './finding';
import { keyFindings } from './key-checks';
import { limitFindings } from './limit-checks';
import { namespaceFindings } from './namespace-checks';
import type { Survey } from './survey';
import { themeFindings } from './theme-checks';

const CHECKS = [
  keyFindings,
  namespaceFindings,
  agentFindings,
  expiryFindings,
  limitFindings,
  themeFindings,
];

/** Everything that is wrong on a server, worst first. */
export function examine(survey: Survey): Finding[] {
  const { secrets } = survey.snapshot.client;
  return CHECKS.flatMap((check) => check(survey))
    .map((finding) => (secrets.areIn(finding.fix) ? { ...finding, fix: NO_COMMAND } : finding))
    .sort(bySeverity);
}
