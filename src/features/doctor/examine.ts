import { agentFindings } from './agent-checks';
import { expiryFindings } from './expiry-checks';
import { bySeverity, type Finding } from './finding';
import { keyFindings } from './key-checks';
import { limitFindings } from './limit-checks';
import { namespaceFindings } from './namespace-checks';
import type { Survey } from './survey';

const CHECKS = [keyFindings, namespaceFindings, agentFindings, expiryFindings, limitFindings];

/** Everything that is wrong on a server, worst first. */
export function examine(survey: Survey): Finding[] {
  return CHECKS.flatMap((check) => check(survey)).sort(bySeverity);
}
