import { type Intent, remove, set, type WriteOptions } from '../changes/model';
import { makePlan } from '../changes/plan';
import type { Context } from '../cli/context';
import { FIELDS } from '../conventions/catalogue';
import { valueAsText } from '../conventions/values';
import { draftOf, editsBetween } from '../editing/draft';
import { type Edits, fillForm } from '../editing/form';
import { pickAgent } from '../editing/picker';
import { CliError, usageError } from '../errors';
import { type Agent, labelOf, sortAgents } from '../fleet/agent';
import { changeAgents } from '../fleet/change';
import { type ExpiryForm, expiryWriter } from '../fleet/expiry';
import type { Reach } from '../fleet/fleet';
import { loadFleet } from '../fleet/select';
import { deniedRead } from '../nodeget/snapshot';
import { editText } from '../terminal/editor';
import { shellCommand, shorten } from '../values/text';

interface Input extends Reach, WriteOptions {
  agent?: string;
  editor?: boolean;
  expireFormat?: ExpiryForm;
}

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
    flags.length > 0 && shellCommand('ngkv', 'agent', 'meta', 'set', uuid, ...flags),
    unset.length > 0 && shellCommand('ngkv', 'agent', 'meta', 'unset', uuid, '--field', ...unset),
  ].filter(Boolean);
  return commands.length === 0
    ? undefined
    : `To save what you typed anyway: ${commands.join(' && ')}`;
}

export async function edit(context: Context, input: Input): Promise<void> {
  const { out } = context;
  if (!context.isInteractive && !(input.editor && input.agent)) {
    const hint = input.editor ? 'Name the agent.' : 'In a script, use `ngkv agent meta set`.';
    throw usageError(`${input.editor ? 'Choosing an agent' : 'The form'} needs a terminal.`, hint);
  }
  const fleet = await loadFleet(context, input, { only: input.agent ? [input.agent] : [] });
  const { snapshot } = fleet;
  const agent = input.agent
    ? fleet.find(input.agent)
    : await pickAgent(out, sortAgents(fleet.agents));
  if (fleet.unread([agent]).length > 0) throw deniedRead(`all the metadata of ${agent.uuid}`);
  const inForm = await expiryWriter(fleet, [agent], input.expireFormat);
  const intentsFor = (edits: Edits): Intent[] =>
    [...edits].map(([key, value]) =>
      value === undefined
        ? remove(agent.uuid, key)
        : set(agent.uuid, key, { value: inForm(agent, key, value) }),
    );

  if (input.editor) {
    const text = draftOf(agent, (key) => !out.isSecret(agent.uuid, key, agent.values.get(key)));
    return editText(context, {
      text,
      extension: 'yaml',
      parse(typed) {
        const intents = intentsFor(editsBetween(text, typed));
        makePlan(intents, snapshot, { create: true, validate: input.validate });
        return intents;
      },
      save: (intents) => changeAgents(context, fleet, { intents, edited: 'in-editor' }, input),
    });
  }

  out.note(`Editing ${shorten(labelOf(agent), 60)} on ${snapshot.client.name}`);
  const edits = await fillForm(out, agent, input.validate !== false);
  await changeAgents(
    context,
    fleet,
    { intents: intentsFor(edits), edited: 'in-form' },
    input,
  ).catch((error) => {
    if (!(error instanceof CliError)) throw error;
    throw new CliError(
      error.code,
      error.message,
      asCommand(agent, edits) ?? error.hint,
      error.details,
    );
  });
}
