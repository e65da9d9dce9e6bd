import { type Intent, remove, set as setTo } from '../../changes/model';
import { FIELD, FIELDS, isAgentField } from '../../conventions/catalogue';
import { assertValid } from '../../conventions/checks';
import { mergeReadings, readField, type TypingStyle } from '../../conventions/typed-fields';
import { valueInWords } from '../../conventions/values';
import { usageError } from '../../errors';
import type { Agent } from '../../fleet/agent';
import { findColumn, keyOfField } from '../../fleet/columns';
import { expiryWriter } from '../../fleet/expiry';
import type { Fleet } from '../../fleet/fleet';
import { perAgent } from '../../fleet/intents';
import { deniedRead } from '../../nodeget/read-errors';
import { unique } from '../../values/collections';
import type { Json } from '../../values/json';
import { someOf } from '../../values/text';
import type { Handler } from '../define';
import { planForAgents, selectToChange } from '../selecting';
import { carryOut } from '../writing/carry-out';
import type * as commands from './set';

/** The values of the flags, by key. Each is checked once, so that its problem is not said for every agent. */
function givenValues(
  texts: ReadonlyMap<string, string>,
  style: TypingStyle,
  validate = true,
): Map<string, Json> {
  const given = FIELDS.filter(({ key }) => texts.has(key));
  const values = mergeReadings(
    given.map((field) => readField(field, texts.get(field.key) as string, style)),
  );
  for (const field of validate ? FIELDS : []) {
    const value = values.get(field.key);
    if (value !== undefined) assertValid(field, { value });
  }
  return values;
}

function tagsIn(texts: string[] = []): Json[] {
  return unique(texts.flatMap((text) => FIELD.tags.type.read(text) as string[]));
}

/** Tags after `--add-tag` and `--remove-tag`. */
function retagged(before: Json, added: Json[], removed: Json[]): Json[] {
  if (!Array.isArray(before)) {
    throw usageError(
      `its tags, ${valueInWords(undefined, before)}, are not a list.`,
      'Replace them with --tags.',
    );
  }
  return [...before, ...added.filter((tag) => !before.includes(tag))].filter(
    (tag) => !removed.includes(tag),
  );
}

function assertHostsKnown({ snapshot }: Fleet, agents: Agent[]): void {
  if (
    agents.every(
      ({ uuid, state }) => state === 'unreported' || snapshot.machines.knows('system', uuid),
    )
  )
    return;
  throw deniedRead("agents' host names");
}

export const set: Handler<typeof commands.set> = async (session, input) => {
  const style = { now: session.surroundings.now(), timeZone: input.timeZone };
  const given = givenValues(input.fields, style, input.validate);
  const [added, removed] = [tagsIn(input.addTag), tagsIn(input.removeTag)];
  const retags = Boolean(input.addTag || input.removeTag);
  if (given.size === 0 && !retags && !input.expireFormat && !input.nameFromHost) {
    throw usageError(
      'There is nothing to set.',
      'Give a field, such as --name or --region. See: ngkv agent set --help',
    );
  }
  const { fleet, agents } = await selectToChange(session, input);
  const { snapshot } = fleet;
  const inForm = await expiryWriter(
    fleet,
    given.has(FIELD.expiry.key) ? agents : [],
    input.expireFormat,
  );
  if (input.nameFromHost) assertHostsKnown(fleet, agents);

  function valueFor(agent: Agent, key: string): Json | undefined {
    if (key === FIELD.name.key && input.nameFromHost) return agent.hostname;
    if (key === FIELD.tags.key && retags) {
      const before = given.get(key) ?? snapshot.need(agent.uuid, key);
      const tags = retagged(before ?? [], added, removed);
      return before === undefined && tags.length === 0 ? undefined : tags;
    }
    // `--expire-format` alone converts the dates that are there.
    if (key === FIELD.expiry.key && input.expireFormat)
      return given.get(key) ?? snapshot.need(agent.uuid, key);
    return given.get(key);
  }

  const wanted = perAgent(agents, (agent) =>
    FIELDS.flatMap(({ key }): Intent[] => {
      const value = valueFor(agent, key);
      const fromEmpty = input.fields.get(key)?.trim() === '' ? 'argument' : undefined;
      return value === undefined
        ? []
        : [setTo(agent.uuid, key, { value: inForm(agent, key, value), fromEmpty })];
    }),
  );
  const hostless = input.nameFromHost
    ? agents.filter(({ hostname }) => !hostname).map(({ uuid }) => uuid)
    : [];
  if (hostless.length > 0)
    session.note(`These have reported no host name, and keep their names: ${someOf(hostless)}`);
  return carryOut(session, await planForAgents(session, fleet, wanted, input), input);
};

export const unset: Handler<typeof commands.unset> = async (session, input) => {
  const names = input.field?.flatMap((text) => text.split(','));
  if (!names)
    throw usageError(
      'There is nothing to unset.',
      'Name fields with --field, such as --field price.',
    );
  const { fleet, agents } = await selectToChange(session, input);
  // A third party's key that nobody holds any more is already unset, so its full name is always accepted.
  const keys = unique(
    names.map((name) =>
      isAgentField(name) && !findColumn(name) ? name : keyOfField(name, agents),
    ),
  );
  const intents = agents.flatMap(({ uuid }) => keys.map((key) => remove(uuid, key)));
  return carryOut(session, await planForAgents(session, fleet, { intents }, input), input);
};
