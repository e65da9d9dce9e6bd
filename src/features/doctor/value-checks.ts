import type { KeyRule } from '../../core/conventions/catalogue';
import { valueProblem } from '../../core/conventions/checks';
import { harmOf } from '../../core/conventions/harm';
import type { ValueType } from '../../core/conventions/value-types';
import { onlyMeaning, valueAsText } from '../../core/conventions/values';
import type { Json } from '../../core/values/json';
import { ngkvCommand } from '../../core/values/shell';
import { set } from '../../plan/model';
import type { Finding } from './finding';

const PLACEHOLDERS: Partial<Record<ValueType['kind'], string>> = {
  duration: 'DURATION',
  region: 'CODE',
  date: 'YYYY-MM-DD',
  list: 'TAG,TAG',
};

/** What to type in place of an invalid value: its one meaning, or else a word to fill in. */
export function replacement(
  type: ValueType,
  value: Json,
  isSecret: boolean,
): { text: string; meant?: Json } {
  const meant = isSecret ? undefined : onlyMeaning(type, value);
  if (meant === undefined) return { text: PLACEHOLDERS[type.kind] ?? 'VALUE' };
  return { text: valueAsText(type, meant), meant };
}

/** What is wrong with the value of a conventional key. */
export function valueFinding(
  namespace: string,
  rule: KeyRule,
  value: Json,
  isSecret: boolean,
): Finding | undefined {
  const { key, type } = rule;
  const detail = type && valueProblem(type, { value }, isSecret);
  if (!detail) return undefined;
  const { words: explanation, erasesData } = harmOf(rule, namespace, value);
  const { text, meant } = replacement(type, value, isSecret);
  return {
    severity: type.isValid(value) ? 'warning' : 'error',
    namespace,
    key,
    detail,
    explanation,
    erasesData,
    fix: ngkvCommand('key set', [namespace, key, text]),
    autoFix: meant === undefined ? undefined : set(namespace, key, { value: meant }),
  };
}
