import { FIELD, SECRET_NAMESPACE } from '../../core/conventions/catalogue';
import { expiryTime, isDigitString } from '../../core/conventions/dates';
import { GLOBAL } from '../../core/conventions/namespaces';
import { sentences } from '../../core/messages';
import { ngkvCommand } from '../../core/values/shell';
import type { Finding } from './finding';
import { msg } from './messages';
import type { Survey } from './survey';

const { key } = FIELD.expiry;
const AS_DAYS = ['--expire-format', 'date'];

/** What only the dashboard leaves in the store. */
const TRACES = {
  namespaces: [SECRET_NAMESPACE, 'script_snippet'],
  inGlobal: [
    'agent_config_ws_url',
    'cost_base_currency',
    'cost_fx_cache_v1',
    'cost_fx_provider',
    'theme_token',
  ],
  anywhere: ['site_custom_header', 'site_custom_body'],
};

function hasDashboard({ snapshot, namespaces }: Survey): boolean {
  const hasTrace = (namespace: string): boolean => {
    const values = snapshot.values(namespace);
    const expiry = values.get(key);
    return (
      TRACES.anywhere.some((trace) => values.has(trace)) ||
      // Its ways to say "not set", and what its form and its renew button make of a number.
      [expiry, values.get(FIELD.region.key)].includes('') ||
      expiry === 'NaN-NaN-NaN' ||
      isDigitString(expiry)
    );
  };
  return (
    TRACES.namespaces.some((name) => snapshot.exists(name)) ||
    TRACES.inGlobal.some((trace) => snapshot.values(GLOBAL).has(trace)) ||
    namespaces.some(hasTrace)
  );
}

/** Milliseconds are the convention, and fine on a server whose readers all expect them. */
export function expiryFindings(survey: Survey): Finding[] {
  const dated = survey.agents.filter(({ values }) => expiryTime(values.get(key)));
  const inMs = dated.filter(({ values }) => typeof values.get(key) === 'number');
  const asText = dated.length - inMs.length;
  if (asText === 0 && !hasDashboard(survey)) return [];
  const problem = asText > 0 ? msg.mixedExpiries({ count: asText }) : msg.expiryInMs;
  return inMs.map(({ uuid }) => ({
    severity: 'warning',
    namespace: uuid,
    key,
    explanation: sentences(problem, msg.storeAsDate),
    fix: ngkvCommand('agent set', [uuid], AS_DAYS),
    fixAll: ngkvCommand('agent set', [], ['--all', ...AS_DAYS]),
  }));
}
