import { set } from '../changes/model';
import { type KeyRule, LIMITS, ruleFor, ruleNamed } from '../conventions/catalogue';
import { isPublicSecret, misplacement, misspeltKey, valueProblem } from '../conventions/checks';
import { isMiscasedUuid } from '../conventions/namespaces';
import { isSecret } from '../conventions/secrets';
import type { ValueType } from '../conventions/value-types';
import { onlyMeaning, valueAsText } from '../conventions/values';
import type { Json } from '../values/json';
import { type Finding, keyCommand } from './finding';

type Found = Omit<Finding, 'namespace' | 'key'>;

const PLACEHOLDERS: Partial<Record<ValueType['kind'], string>> = {
  duration: 'DURATION',
  region: 'CODE',
  date: 'YYYY-MM-DD',
  list: 'TAG,TAG',
};

function valueFindings(
  namespace: string,
  { key, type, harm, fallback }: KeyRule,
  value: Json,
): Found[] {
  const secret = isSecret(namespace, key, value);
  const problem = type && valueProblem(type, { value }, secret);
  if (!problem) return [];
  const fix = keyCommand('set', [namespace, key, PLACEHOLDERS[type.kind] ?? 'VALUE']);
  const erasesData = fallback === undefined && LIMITS.some((limit) => limit.key === key);
  if (type.isValid(value))
    return [{ severity: 'warning', message: `${problem} Older rows are deleted.`, fix }];

  const message = `${problem} ${harm ?? 'Its readers may ignore it or show it wrongly.'}`;
  const meant = secret ? undefined : onlyMeaning(type, value);
  if (meant === undefined) return [{ severity: 'error', message, fix, erasesData }];
  return [
    {
      severity: 'error',
      message,
      fix: keyCommand('set', [namespace, key, valueAsText(type, meant)]),
      mend: set(namespace, key, { value: meant }),
    },
  ];
}

function placeFindings(namespace: string, key: string, value: Json): Found[] {
  const remove = keyCommand('del', [namespace, key]);
  const renameTo = (name: string): string => {
    const type = ruleNamed(name)?.type;
    const text =
      type?.isValid(value) && !isSecret(namespace, key, value)
        ? valueAsText(type, value)
        : undefined;
    const typed =
      text !== undefined && text.length < 100
        ? text
        : ((type && PLACEHOLDERS[type.kind]) ?? 'VALUE');
    return `${keyCommand('set', [namespace, name, typed], ['--if-absent'])} && ${remove}`;
  };
  const meant = misspeltKey(namespace, key);
  if (meant)
    return [
      {
        severity: 'warning',
        message: `Nothing reads this key. It looks like a misspelling of ${meant}.`,
        fix: renameTo(meant),
      },
    ];
  // A UUID in upper case is reported once, as a namespace, with a fix that moves its keys.
  const misplaced = isMiscasedUuid(namespace) ? undefined : misplacement(namespace, key);
  // Moving a limit to `global` would widen it to every agent, so the advice is only to delete it.
  return misplaced ? [{ severity: 'warning', message: misplaced, fix: remove }] : [];
}

/** What is wrong with one stored key, taken on its own. */
export function keyFindings(namespace: string, key: string, value: Json): Finding[] {
  const rule = ruleFor(namespace, key);
  const found = rule ? valueFindings(namespace, rule, value) : placeFindings(namespace, key, value);
  if (isPublicSecret(namespace, key, value)) {
    const message =
      'It looks like a secret, and metadata_* is public: anyone who visits a status page can read it. Replace the secret too.';
    found.push({ severity: 'error', message, fix: keyCommand('del', [namespace, key]) });
  }
  return found.map((each) => ({ ...each, namespace, key }));
}
