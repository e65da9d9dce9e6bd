import { type Intent, remove, set as setTo, type WriteOptions } from '../changes/model';
import type { Context } from '../cli/context';
import {
  FIELD,
  FIELDS,
  type Field,
  LIMIT_PREFIX,
  LIMITS,
  METADATA_PREFIX,
} from '../conventions/catalogue';
import { readChecked } from '../conventions/checks';
import { valueInWords } from '../conventions/values';
import { CliError, usageError } from '../errors';
import { type Agent, findField, keyOfField, thirdPartyKeys } from '../fleet/agent';
import { changeAgents, perAgent } from '../fleet/change';
import { type ExpiryForm, expiryWriter } from '../fleet/expiry';
import type { Fleet, Reach } from '../fleet/fleet';
import { loadFleet, type Selection, selectToChange } from '../fleet/select';
import { deniedRead } from '../nodeget/snapshot';
import { unique } from '../values/collections';
import type { Json } from '../values/json';

interface SetInput extends Selection, WriteOptions {
  addTag?: string[];
  removeTag?: string[];
  expireFormat?: ExpiryForm;
}

function givenValues(input: SetInput): Map<Field, Json> {
  const given = new Map<Field, Json>();
  for (const field of FIELDS) {
    const text = (input as Record<string, string | boolean | undefined>)[
      field.flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase())
    ];
    if (text !== undefined)
      given.set(field, readChecked(field, String(text), input.validate).value);
  }
  return given;
}

function retagged(
  { snapshot }: Fleet,
  { uuid }: Agent,
  given: Json | undefined,
  input: SetInput,
): Intent[] {
  const [added, removed] = [input.addTag, input.removeTag].map((texts) =>
    (texts ?? []).flatMap((text) => FIELD.tags.type.read(text) as string[]),
  );
  const tags = given ?? snapshot.need(uuid, FIELD.tags.key) ?? [];
  if (!Array.isArray(tags))
    throw usageError(
      `its tags, ${valueInWords(undefined, tags)}, are not a list.`,
      'Replace them with --tags.',
    );
  const value = [...tags, ...unique(added ?? []).filter((tag) => !tags.includes(tag))].filter(
    (tag) => !removed?.includes(tag as string),
  );
  return given === undefined && value.length === 0 && tags.length === 0
    ? []
    : [setTo(uuid, FIELD.tags.key, { value })];
}

export async function set(context: Context, input: SetInput): Promise<void> {
  const given = givenValues(input);
  const retags = Boolean(input.addTag || input.removeTag);
  if (given.size === 0 && !retags && !input.expireFormat) {
    throw usageError(
      'There is nothing to set.',
      'Give a field, such as --name or --region. See: ngkv agent meta set --help',
    );
  }
  const { fleet, agents } = await selectToChange(context, input);
  const inForm = await expiryWriter(
    fleet,
    given.has(FIELD.expiry) ? agents : [],
    input.expireFormat,
  );
  const request = perAgent(agents, (agent) =>
    FIELDS.flatMap((field): Intent[] => {
      if (field === FIELD.tags && retags) return retagged(fleet, agent, given.get(field), input);
      // `--expire-format` alone converts the dates that are there.
      const converted = field === FIELD.expiry && input.expireFormat && !given.has(field);
      const value = converted ? fleet.snapshot.need(agent.uuid, field.key) : given.get(field);
      return value === undefined
        ? []
        : [setTo(agent.uuid, field.key, { value: inForm(agent, field.key, value) })];
    }),
  );
  await changeAgents(context, fleet, request, input);
}

export async function unset(
  context: Context,
  input: Selection & WriteOptions & { field?: string[] },
): Promise<void> {
  const names = input.field?.flatMap((text) => text.split(','));
  if (!names)
    throw usageError(
      'There is nothing to unset.',
      'Name fields with --field, such as --field price.',
    );
  // A third party's key that nobody holds any more is already unset, so its full name is always accepted.
  const fullNames = names.filter((name) => name.startsWith(METADATA_PREFIX) && !findField(name));
  const { fleet, agents } = await selectToChange(context, input);
  const keys = unique(
    names.map((name) => keyOfField(name, [...thirdPartyKeys(agents), ...fullNames])),
  );
  await changeAgents(
    context,
    fleet,
    { intents: agents.flatMap(({ uuid }) => keys.map((key) => remove(uuid, key))) },
    input,
  );
}

export async function copy(
  context: Context,
  input: Reach & WriteOptions & { from: string; to: string },
): Promise<void> {
  const fleet = await loadFleet(context, input, { only: [input.from, input.to], withLimits: true });
  const [from, to] = [fleet.find(input.from), fleet.find(input.to)];
  if (from.uuid === to.uuid) throw usageError('FROM and TO are the same agent.');
  if (
    ![METADATA_PREFIX, LIMIT_PREFIX].every((prefix) => fleet.snapshot.isComplete(from.uuid, prefix))
  )
    throw deniedRead(`all the metadata and limits of ${from.uuid}`);

  const isCarried = (key: string): boolean =>
    key.startsWith(METADATA_PREFIX) || LIMITS.some((limit) => limit.key === key && !limit.homeOnly);
  const carried = [...from.values].filter(([key]) => isCarried(key));
  if (carried.length === 0)
    throw new CliError('not-found', `${from.uuid} has no metadata or limits to copy.`);
  const inForm = await expiryWriter(fleet, []);
  const intents = carried.map(([key, value]) => {
    const converted = to.values.has(key) ? inForm(to, key, value) : value;
    return setTo(to.uuid, key, { value: converted, deliberate: true });
  });
  const changes = await changeAgents(context, fleet, { intents }, input);
  if (from.state === 'active' && changes.some(({ key }) => key === FIELD.name.key)) {
    context.out.warn(`Both agents have one name until ${from.uuid} is deleted or renamed.`);
  }
}
