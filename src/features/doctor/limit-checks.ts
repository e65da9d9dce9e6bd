import { LIMITS, type TypedRule } from '../../core/conventions/catalogue';
import { GLOBAL } from '../../core/conventions/namespaces';
import { valueInWords } from '../../core/conventions/values';
import type { Json } from '../../core/values/json';
import { ngkvCommand } from '../../core/values/shell';
import type { Finding } from './finding';
import { msg } from './messages';
import type { Survey } from './survey';

function unlimited({ key, name, homeOnly }: TypedRule, { agents }: Survey): Finding[] {
  if (!homeOnly && agents.length > 0 && agents.every(({ values }) => values.has(key))) return [];
  return [
    {
      severity: 'info',
      namespace: GLOBAL,
      key,
      detail: msg.noLimit({ table: name }),
      explanation: msg.keepsGrowing,
      fix: ngkvCommand('limits set', [name, 'DURATION']),
    },
  ];
}

function conflicts({ key, name, type }: TypedRule, global: Json, { agents }: Survey): Finding[] {
  return agents.flatMap(({ uuid, values }): Finding | [] => {
    const own = values.get(key);
    if (own === undefined || own === global || !type.isValid(own)) return [];
    return {
      severity: 'warning',
      namespace: uuid,
      key,
      detail: msg.limitConflicts({
        own: valueInWords(type, own),
        global: valueInWords(type, global),
      }),
      explanation: msg.workersDiffer,
      fix: ngkvCommand('limits unset', [name], ['--agent', uuid]),
      fixAll: ngkvCommand('limits unset', [name], ['--all']),
    };
  });
}

export function limitFindings(survey: Survey): Finding[] {
  const { snapshot } = survey;
  return LIMITS.filter(({ fallback }) => fallback === undefined).flatMap((rule) => {
    if (snapshot.get(GLOBAL, rule.key) === undefined) return unlimited(rule, survey);
    const global = snapshot.values(GLOBAL).get(rule.key);
    const isComparable = global !== undefined && !rule.homeOnly && rule.type.isValid(global);
    return isComparable ? conflicts(rule, global, survey) : [];
  });
}
