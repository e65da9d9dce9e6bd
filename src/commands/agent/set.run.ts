import { isAgentField } from '../../core/conventions/catalogue';
import { usageError } from '../../core/errors';
import { unique } from '../../core/values/collections';
import { findColumn, keyOfField } from '../../features/fleet/columns';
import { namesFromHosts } from '../../features/fleet/host-names';
import { settingIntents, sharedValues } from '../../features/fleet/setting';
import { remove } from '../../plan/model';
import type { Handler } from '../define';
import { selectToChange } from '../selecting';
import { planForAgents } from '../writing/agent-plan';
import { carryOut } from '../writing/carry-out';
import { msg } from './fields.messages';
import type * as commands from './set';

export const set: Handler<typeof commands.set> = async (session, input) => {
  const style = { now: session.surroundings.now(), timeZone: input.timeZone };
  const typed = { texts: input.fields, style, validate: input.validate };
  const shared = sharedValues(typed);
  const { addTag, removeTag, expireFormat, nameFromHost } = input;
  if (input.fields.size === 0 && !addTag && !removeTag && !expireFormat && !nameFromHost) {
    throw usageError(msg.nothingToSet, msg.giveField);
  }
  const { fleet, agents } = await selectToChange(session, input);
  const hostNames = nameFromHost ? await namesFromHosts(fleet, agents) : undefined;
  hostNames?.notes.forEach(session.note);
  const setting = { ...typed, names: hostNames?.names, addTag, removeTag, expireFormat };
  const wanted = await settingIntents(fleet, agents, setting, shared);
  return carryOut(session, await planForAgents(session, fleet, wanted, input), input);
};

export const unset: Handler<typeof commands.unset> = async (session, input) => {
  const names = input.field?.flatMap((text) => text.split(','));
  if (!names) throw usageError(msg.nothingToUnset, msg.nameFields);
  const { fleet, agents } = await selectToChange(session, input);
  // A third party's key that nobody holds any more is already unset, so its full name is always
  // accepted.
  const keys = unique(
    names.map((name) =>
      isAgentField(name) && !findColumn(name) ? name : keyOfField(name, agents),
    ),
  );
  const intents = agents.flatMap(({ uuid }) => keys.map((key) => remove(uuid, key)));
  return carryOut(session, await planForAgents(session, fleet, { intents }, input), input);
};
