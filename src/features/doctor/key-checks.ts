import {
  isPrivate,
  METADATA_PREFIX,
  PRIVATE_PREFIX,
  ruleFor,
} from '../../core/conventions/catalogue';
import {
  isPublicSecret,
  misplacement,
  misspeltKey,
  writeProblem,
} from '../../core/conventions/checks';
import { isMiscasedUuid } from '../../core/conventions/namespaces';
import { typeFor, valueAsText } from '../../core/conventions/values';
import { sentences } from '../../core/messages';
import { type Json, sameValue } from '../../core/values/json';
import { inSequence, ngkvCommand } from '../../core/values/shell';
import { byText } from '../../core/values/text';
import { HIDDEN, type Snapshot } from '../../server/snapshot';
import { type Finding, freeName } from './finding';
import { msg } from './messages';
import { withoutSecret } from './secret-names';
import type { Survey } from './survey';
import { replacement, valueFinding } from './value-checks';

type Found = Omit<Finding, 'namespace' | 'key'>;

interface Stored {
  namespace: string;
  key: string;
  value: Json;
  isSecret: boolean;
}

function publicSecret({ namespace, key, value }: Stored, isFree: (key: string) => boolean): Found {
  const hidden = freeName(
    PRIVATE_PREFIX + key.slice(METADATA_PREFIX.length),
    (name) => isFree(name) && !writeProblem(namespace, name, { value }),
  );
  return {
    severity: 'error',
    explanation: msg.publicSecret,
    fix: ngkvCommand('key move', [namespace, key, namespace, hidden]),
  };
}

/** The fix that brings a value to the key that was meant, unless that has one of its own. */
function correction(snapshot: Snapshot, stored: Stored, meant: string): string | undefined {
  const { namespace, key, value, isSecret } = stored;
  const live = snapshot.get(namespace, meant);
  const isValid = writeProblem(namespace, meant, { value }) === undefined;
  if (isValid && (live === undefined || live === HIDDEN || sameValue(live, value)))
    return ngkvCommand('key move', [namespace, key, namespace, meant]);

  // The dashboard writes "" for what is not set.
  const type = typeFor(namespace, meant);
  if (!type || isSecret || (live !== undefined && live !== '')) return undefined;
  const text = isValid ? valueAsText(type, value) : replacement(type, value, false).text;
  const set = ngkvCommand(
    'key set',
    [namespace, meant, text],
    live === '' ? ['--if-value', ''] : ['--if-absent'],
  );
  return inSequence([set, ngkvCommand('key del', [namespace, key])]);
}

function misspelt(snapshot: Snapshot, stored: Stored, meant: string): Found | undefined {
  const fix = correction(snapshot, stored, meant);
  // `private_remark_2` beside `private_remark` is a second note, which must not be deleted.
  if (!fix && isPrivate(stored.namespace, stored.key)) return undefined;
  return {
    severity: 'warning',
    detail: sentences(msg.misspelt({ meant }), !fix && msg.meantStays({ meant })),
    explanation: msg.unreadKey,
    fix: fix ?? ngkvCommand('key del', [stored.namespace, stored.key]),
  };
}

function ofValue(snapshot: Snapshot, stored: Stored): Found | undefined {
  const { namespace, key, value, isSecret } = stored;
  const rule = ruleFor(namespace, key);
  if (rule) return valueFinding(namespace, rule, value, isSecret);
  const meant = misspeltKey(namespace, key);
  if (meant) return misspelt(snapshot, stored, meant);
  // A UUID in upper case is reported once, as a namespace, with a fix that moves its keys.
  const explanation = isMiscasedUuid(namespace) ? undefined : misplacement(namespace, key);
  // Moving a limit to `global` would widen it to every agent, so the advice is only to delete it.
  return explanation
    ? { severity: 'warning', explanation, fix: ngkvCommand('key del', [namespace, key]) }
    : undefined;
}

function keysIn(snapshot: Snapshot, namespace: string): string[] {
  return [...(snapshot.allKeys(namespace) ?? snapshot.values(namespace).keys())];
}

/** The worst that is wrong with one key, so that no two fixes compete for it. */
export function keyFinding(snapshot: Snapshot, namespace: string, key: string): Found | undefined {
  const { secrets } = snapshot.client;
  const isFree = (name: string): boolean => !keysIn(snapshot, namespace).includes(name);
  if (secrets.areIn(key)) {
    const [from, to] = withoutSecret(key, secrets, isFree);
    const fix = ngkvCommand('key move', [namespace, from, namespace, to]);
    return { severity: 'error', explanation: msg.secretInName, fix };
  }
  if (snapshot.isUndecodable(namespace, key)) {
    return {
      severity: 'error',
      explanation: msg.undecodable,
      fix: ngkvCommand('key del', [namespace, key]),
    };
  }
  const value = snapshot.values(namespace).get(key);
  if (value === undefined) return undefined;
  const stored = { namespace, key, value, isSecret: secrets.covers(namespace, key, value) };
  return isPublicSecret(namespace, key, value)
    ? publicSecret(stored, isFree)
    : ofValue(snapshot, stored);
}

export function keyFindings({ snapshot, namespaces }: Survey): Finding[] {
  return namespaces.flatMap((namespace) =>
    keysIn(snapshot, namespace)
      .sort(byText)
      .flatMap((key) => {
        const found = keyFinding(snapshot, namespace, key);
        return found ? { ...found, namespace, key } : [];
      }),
  );
}
