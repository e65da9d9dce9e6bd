import { nearMiss, writeNote } from '../../core/conventions/checks';
import { isUuid } from '../../core/conventions/namespaces';
import type { Secrets } from '../../core/conventions/secrets';
import type { Message, Text } from '../../core/language';
import { at } from '../../core/messages';
import { entryOf } from '../../core/values/collections';
import { type Json, plain } from '../../core/values/json';
import { ngkvCommand } from '../../core/values/shell';
import { type Place, pathOf } from '../../plan/model';
import { newNamespaceProblem, setProblem } from '../../plan/validate';
import { isAtName } from './agents';
import { type Manifest, type ManifestKey, type ManifestNamespace, onlyDeletes } from './manifest';
import { msg } from './messages';

/** Why a name is probably a mistake. Only the server, or the section `verbatim`, can say that it is none. */
export function doubtAbout(namespace: string, key?: string): Message | undefined {
  if (key === undefined && isAtName(namespace))
    return msg.atNameUnchecked({ command: ngkvCommand('agent get', [namespace.slice(1)]) });
  const meant = nearMiss(namespace, key);
  return meant ? msg.nearMiss({ meant }) : undefined;
}

function namespaceProblem(
  name: string,
  entry: ManifestNamespace,
  secrets: Secrets,
): Text | undefined {
  // Deleting keys from a namespace with a wrong name is how it is cleaned up.
  if (onlyDeletes(entry) && !isAtName(name)) return undefined;
  return newNamespaceProblem(name, secrets) ?? (entry.verbatim ? undefined : doubtAbout(name));
}

function keyProblem(intent: ManifestKey, secrets: Secrets): Text | undefined {
  const { namespace, key, value, template, verbatim } = intent;
  const isPending = template?.variables[''] !== undefined;
  const check = (secret: boolean | undefined): Text | undefined =>
    setProblem(
      isPending ? { ...intent, isPending } : intent,
      { secret: secret || undefined },
      secrets,
    );
  // Whether the value is a secret decides only the wording, and is slow to find out.
  if (check(true)) return check(intent.secret || secrets.covers(namespace, key, value));
  return verbatim ? undefined : doubtAbout(namespace, key);
}

/** What `apply` would find wrong with a manifest that was read without variables, on an empty server. */
export function findings(
  manifest: Manifest,
  secrets: Secrets,
): { problems: Message[]; notes: Message[] } {
  const problems: Message[] = [...manifest.problems];
  const notes = new Map<string, Message>();
  const where = (origin: Text, place: Place, what: Text): Message =>
    at(origin, at(pathOf(place), what));
  // The same rules hold for every agent, and most values repeat across a fleet.
  const passed = new Map<string, Set<Json>>();
  for (const [namespace, entry] of manifest.namespaces) {
    const isAgent = isUuid(namespace);
    const ofNamespace = namespaceProblem(namespace, entry, secrets);
    if (ofNamespace) problems.push(where(entry.origin, { namespace }, ofNamespace));
    for (const intent of entry.keys.values()) {
      const { key, value, secret, origin = entry.origin } = intent;
      const known =
        isAgent && !secret && !intent.verbatim && !intent.deliberate
          ? entryOf(passed, key, () => new Set())
          : undefined;
      if (known?.has(value)) continue;
      const problem = keyProblem(intent, secrets);
      if (!problem) known?.add(value);
      if (problem) problems.push(where(origin, intent, problem));
      const note = !problem && !secret && writeNote(namespace, key, plain(value));
      // A thousand agents with the same note get it once.
      const same = note && JSON.stringify([key, note]);
      if (note && same && !notes.has(same)) notes.set(same, where(origin, intent, note));
    }
  }
  return { problems, notes: [...notes.values()] };
}
