import { FIELD, FIELDS } from '../../core/conventions/catalogue';
import { assertValid } from '../../core/conventions/checks';
import { isPrinted } from '../../core/conventions/money';
import { mergeReadings, readField, type TypingStyle } from '../../core/conventions/typed-fields';
import type { Json } from '../../core/values/json';
import { type Intent, set } from '../../plan/model';
import type { Agent } from './agent';
import { type ExpiryForm, expiryWriter } from './expiry';
import type { Fleet } from './fleet';
import { type AgentIntents, perAgent } from './intents';
import { retagged } from './tags';

/** What `agent set` is asked for. */
export interface Setting {
  /** By key: what was typed, and the values that this gives. */
  texts: ReadonlyMap<string, string>;
  given: ReadonlyMap<string, Json>;
  /** By UUID, a name for each agent. */
  names?: ReadonlyMap<string, string>;
  addTag?: string[];
  removeTag?: string[];
  expireFormat?: ExpiryForm;
}

/**
 * The values of the flags, by key. Each is checked once, so that its problem is not said for every
 * agent.
 */
export function givenValues(
  texts: ReadonlyMap<string, string>,
  style: TypingStyle,
  validate = true,
): Map<string, Json> {
  const given = FIELDS.filter(({ key }) => texts.has(key));
  const currency = isPrinted(texts.get(FIELD.price.key) ?? '')
    ? undefined
    : texts.get(FIELD.unit.key);
  const values = mergeReadings(
    given.map((field) => readField(field, texts.get(field.key) as string, { ...style, currency })),
  );
  for (const field of validate ? FIELDS : []) {
    const value = values.get(field.key);
    if (value !== undefined) assertValid(field, { value });
  }
  return values;
}

export async function settingIntents(
  fleet: Fleet,
  agents: Agent[],
  setting: Setting,
): Promise<AgentIntents> {
  const { texts, given, names, addTag, removeTag, expireFormat } = setting;
  const inStoredFormat = await expiryWriter(
    fleet,
    given.has(FIELD.expiry.key) ? agents : [],
    expireFormat,
  );

  function valueFor({ uuid }: Agent, key: string): Json | undefined {
    if (key === FIELD.name.key && names) return names.get(uuid);
    if (key === FIELD.tags.key && (addTag || removeTag)) {
      const before = given.get(key) ?? fleet.snapshot.need(uuid, key);
      const tags = retagged(before ?? [], addTag, removeTag);
      return before === undefined && tags.length === 0 ? undefined : tags;
    }
    // `--expire-format` alone converts the dates that are there.
    if (key === FIELD.expiry.key && expireFormat)
      return given.get(key) ?? fleet.snapshot.need(uuid, key);
    return given.get(key);
  }

  return perAgent(agents, (agent) =>
    FIELDS.flatMap(({ key }): Intent[] => {
      const value = valueFor(agent, key);
      if (value === undefined) return [];
      const fromEmpty = texts.get(key)?.trim() === '' ? 'field' : undefined;
      return [set(agent.uuid, key, { value: inStoredFormat(agent, key, value), fromEmpty })];
    }),
  );
}
