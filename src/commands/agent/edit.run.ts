import { type Intent, remove, set } from '../../changes/model';
import { FIELDS } from '../../conventions/catalogue';
import { valueAsText } from '../../conventions/values';
import { draftOf, editsBetween } from '../../editing/draft';
import { editText } from '../../editing/editor';
import { type Edits, fillForm } from '../../editing/form';
import { pickAgent } from '../../editing/picker';
import { CliError, usageError } from '../../errors';
import { type Agent, labelOf } from '../../fleet/agent';
import { expiryWriter } from '../../fleet/expiry';
import { sortAgents } from '../../fleet/sort';
import { deniedRead } from '../../nodeget/read-errors';
import { shellCommand, shorten, showName } from '../../values/text';
import type { Handler } from '../define';
import { loadFleet, planForAgents } from '../selecting';
import { carryOut } from '../writing/carry-out';
import type * as commands from './edit';

/** The command that makes the same edits, so that what was typed into the form outlives a failure to save. */
function asCommand({ uuid }: Agent, edits: Edits): string | undefined {
  const flags = FIELDS.flatMap(({ key, flag, type }) => {
    const value = edits.get(key);
    if (value === undefined) return [];
    return typeof value === 'boolean'
      ? `--${value ? '' : 'no-'}${flag}`
      : `--${flag}=${valueAsText(type, value)}`;
  });
  const unset = FIELDS.flatMap(({ key, name }) =>
    edits.has(key) && edits.get(key) === undefined ? name : [],
  );
  const commands = [
    flags.length > 0 && shellCommand('ngkv', 'agent', 'set', uuid, ...flags),
    unset.length > 0 && shellCommand('ngkv', 'agent', 'unset', uuid, '--field', ...unset),
  ].filter(Boolean);
  return commands.length === 0
    ? undefined
    : `To save what you typed anyway: ${commands.join(' && ')}`;
}

export const edit: Handler<typeof commands.edit> = async (session, input) => {
  if (!session.isInteractive && !(input.editor && input.agent)) {
    const hint = input.editor ? 'Name the agent.' : 'In a script, use `ngkv agent meta set`.';
    throw usageError(`${input.editor ? 'Choosing an agent' : 'The form'} needs a terminal.`, hint);
  }
  const fleet = await loadFleet(session, input, { only: input.agent ? [input.agent] : [] });
  const agent = input.agent
    ? fleet.find(input.agent)
    : await session.waitFor(() => pickAgent(session.screen, sortAgents(fleet.agents, fleet.now)));
  if (fleet.unread([agent]).length > 0) throw deniedRead(`all the metadata of ${agent.uuid}`);
  const inForm = await expiryWriter(fleet, [agent], input.expireFormat);
  const intentsFor = (edits: Edits): Intent[] =>
    [...edits].map(([key, value]) =>
      value === undefined
        ? remove(agent.uuid, key)
        : set(agent.uuid, key, { value: inForm(agent, key, value) }),
    );
  const planFor = (edits: Edits) =>
    planForAgents(session, fleet, { intents: intentsFor(edits) }, input);

  if (input.editor) {
    const text = draftOf(
      agent,
      (key) => !session.secrets.covers(agent.uuid, key, agent.values.get(key)),
    );
    return editText(session, {
      text,
      extension: 'yaml',
      parse: async (typed) => planFor(editsBetween(text, typed)),
      save: (plan) => carryOut(session, plan, input),
    });
  }

  session.say(`Editing ${showName(shorten(labelOf(agent), 60))} on ${fleet.snapshot.client.name}`);
  const edits = await session.waitFor(() =>
    fillForm(session.screen, agent, input.validate !== false),
  );
  try {
    return await carryOut(session, await planFor(edits), input, { review: true });
  } catch (error) {
    if (!(error instanceof CliError)) throw error;
    throw new CliError(
      error.code,
      error.message,
      asCommand(agent, edits) ?? error.hint,
      error.details,
    );
  }
};
