import { FIELD, FIELDS } from '../../core/conventions/catalogue';
import { assertValid } from '../../core/conventions/checks';
import { hasLoneMark, isPrinted, styleBeside } from '../../core/conventions/money';
import { mergeReadings, readField, type TypingStyle } from '../../core/conventions/typed-fields';
import { bare, type Json } from '../../core/values/json';
import { type Intent, remove, set } from '../../plan/model';
import { HIDDEN } from '../../server/snapshot';
import type { Agent } from './agent';
import { type ExpiryForm, expiryWriter } from './expiry';
import type { Fleet } from './fleet';
import { type AgentIntents, perAgent } from './intents';
import { retagged } from './tags';

/** What `agent set` is asked for. */
export interface Setting {
  /** By key, what was typed. */
  texts: ReadonlyMap<string, string>;
  style: TypingStyle;
  validate?: boolean;
  /** By UUID, a name for each agent. */
  names?: ReadonlyMap<string, string>;
  addTag?: string[];
  removeTag?: string[];
  expireFormat?: ExpiryForm;
}

type Typed = Pick<Setting, 'texts' | 'style' | 'validate'>;

/** The values of the options, by key, for an agent whose price will be in this currency. */
function valuesIn(
  currency: string | undefined,
  { texts, style, validate = true }: Typed,
): Map<string, Json> {
  const price = texts.get(FIELD.price.key) ?? '';
  let { loneMark } = styleBeside(currency, price);
  // A script may have computed 833.333 yen, so that is not taken for thousands either.
  if (loneMark && isPrinted(price)) loneMark = 'ambiguous';
  const values = mergeReadings(
    FIELDS.filter(({ key }) => texts.has(key)).map((field) =>
      readField(
        field,
        texts.get(field.key) as string,
        field === FIELD.price ? { ...style, loneMark } : style,
      ),
    ),
  );
  // The command line gives the value of `--renew`, which is the opposite of the mark.
  if (values.has(FIELD.noRenew.key)) values.set(FIELD.noRenew.key, !values.get(FIELD.noRenew.key));
  for (const field of validate ? FIELDS : []) {
    const value = values.get(field.key);
    if (value !== undefined) assertValid(field, { value });
  }
  return values;
}

/** Whether the price, such as `50.000`, can be read only with each agent's stored currency. */
function needsStoredCurrency({ texts }: Typed): boolean {
  return !texts.has(FIELD.unit.key) && hasLoneMark(texts.get(FIELD.price.key) ?? '');
}

/** The values that are the same for all agents. Each is checked once, and not for every agent. */
export function sharedValues(typed: Typed): Map<string, Json> {
  const texts = new Map(typed.texts);
  if (needsStoredCurrency(typed)) texts.delete(FIELD.price.key);
  return valuesIn(texts.get(FIELD.unit.key), { ...typed, texts });
}

export async function settingIntents(
  fleet: Fleet,
  agents: Agent[],
  setting: Setting,
  shared: Map<string, Json>,
): Promise<AgentIntents> {
  const { texts, names, addTag, removeTag, expireFormat } = setting;
  const inStoredFormat = await expiryWriter(
    fleet,
    texts.has(FIELD.expiry.key) ? agents : [],
    expireFormat,
  );

  function givenTo({ uuid }: Agent): Map<string, Json> {
    if (!needsStoredCurrency(setting)) return shared;
    const unit = fleet.snapshot.get(uuid, FIELD.unit.key);
    // A currency that the token may not read could be any, and so makes the price ambiguous.
    return valuesIn(unit === HIDDEN ? '?' : bare(unit ?? ''), setting);
  }

  function valueFor({ uuid }: Agent, key: string, given: Map<string, Json>): Json | undefined {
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

  return perAgent(agents, (agent) => {
    const given = givenTo(agent);
    return FIELDS.flatMap(({ key }): Intent[] => {
      const value = valueFor(agent, key, given);
      if (value === undefined) return [];
      if (key === FIELD.noRenew.key && !value) return [remove(agent.uuid, key)];
      const fromEmpty = texts.get(key)?.trim() === '' ? 'field' : undefined;
      return [set(agent.uuid, key, { value: inStoredFormat(agent, key, value), fromEmpty })];
    });
  });
}
