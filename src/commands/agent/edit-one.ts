import { FIELDS, switchFor } from '../../core/conventions/catalogue';
import type { Secrets } from '../../core/conventions/secrets';
import { valueAsText } from '../../core/conventions/values';
import { CliError, Declined } from '../../core/errors';
import type { Message, Words } from '../../core/language';
import { toJson } from '../../core/values/json';
import { inSequence, shellCommand } from '../../core/values/shell';
import { escapeControls } from '../../core/values/text';
import type { View } from '../../core/view';
import { type Agent, labelOf } from '../../features/fleet/agent';
import { expiryWriter } from '../../features/fleet/expiry';
import type { Fleet } from '../../features/fleet/fleet';
import { type Plan, remove, set } from '../../plan/model';
import { deniedRead } from '../../server/read-errors';
import { draftOf, editsBetween } from '../../ui/editing/draft';
import { editText } from '../../ui/editing/editor';
import { type EditStyle, type Edits, editablesOf } from '../../ui/editing/fields';
import { AgentForm } from '../../ui/editing/form';
import { askForm } from '../../ui/terminal/form';
import type { Session } from '../session';
import { planForAgents } from '../writing/agent-plan';
import { carryOut } from '../writing/carry-out';
import type * as commands from './edit';
import { msg } from './edit.messages';
import { shortLabel } from './edit-label';

export type EditInput = NonNullable<typeof commands.edit.input>;

/** One agent's part in a run of `agent edit`. */
export interface Visit {
  agent: Agent;
  /** `2 of 5`, when there are several. */
  place?: Message;
  /** What was last made of the edits. Its steps tell what became of them. */
  plan?: Plan;
  /** The person is done with it, whether or not anything was saved. */
  isOver?: boolean;
}

/**
 * The commands that make the same edits, so that what was typed into the form outlives a failure to
 * save.
 */
function asCommands(uuid: string, edits: Edits, secrets: Secrets): Message | undefined {
  const [flags, unset, others]: [string[], string[], string[][]] = [[], [], []];
  for (const [key, value] of edits) {
    const field = FIELDS.find((each) => each.key === key);
    if (value === undefined) unset.push(field?.name ?? key);
    // A secret would be printed masked, and the command would store the mask.
    else if (secrets.covers(uuid, key, value)) continue;
    else if (!field || (typeof value === 'string' && escapeControls(value) !== value)) {
      others.push(['key', 'set', '--type', 'json', '--', uuid, key, escapeControls(toJson(value))]);
    } else if (typeof value === 'boolean') flags.push(switchFor(field, value));
    else flags.push(`--${field.flag}=${valueAsText(field.type, value)}`);
  }
  const all = [
    ...(flags.length > 0 ? [['agent', 'set', uuid, ...flags]] : []),
    ...(unset.length > 0 ? [['agent', 'unset', uuid, '--field', ...unset]] : []),
    ...others,
  ].map((words) => shellCommand('ngkv', ...words));
  return all.length === 0 ? undefined : msg.saveAnyway({ command: inSequence(all) });
}

function headingOf(
  { agent, place }: Visit,
  { snapshot: { client } }: Fleet,
  words: Words,
): string[] {
  const { secrets } = client;
  const label = shortLabel(labelOf(agent), secrets);
  return [
    words(msg.heading({ name: label, place, server: client.name })),
    [agent.hostname, agent.os, agent.uuid].filter(Boolean).join(' · '),
  ].map((line) => escapeControls(secrets.mask(line)));
}

/** Lets a person edit one agent, and saves it. There is no view of an agent that was skipped. */
export async function editOne(
  session: Session,
  fleet: Fleet,
  visit: Visit,
  input: EditInput,
  ask = askForm,
): Promise<View | undefined> {
  const { agent } = visit;
  const { uuid } = agent;
  if (fleet.unread([agent]).length > 0) throw deniedRead(msg.cannotRead({ uuid }));
  const inForm = await expiryWriter(fleet, [agent], input.expireFormat);
  const editables = editablesOf(fleet.snapshot, agent);
  const { words } = session.terminal;
  const heading = headingOf(visit, fleet, words);
  const { timeZone, validate = true } = input;
  const typing: EditStyle = { now: session.surroundings.now(), timeZone, validate };

  async function planFor(edits: Edits): Promise<Plan> {
    const intents = [...edits].map(([key, value]) =>
      value === undefined
        ? remove(uuid, key)
        : set(uuid, key, { value: inForm(agent, key, value) }),
    );
    visit.plan = await planForAgents(session, fleet, { intents }, input);
    return visit.plan;
  }
  const idle = visit.place && msg.noChanges({ name: shortLabel(labelOf(agent), session.secrets) });
  const save = (plan: Plan): Promise<View> =>
    carryOut(session, plan, input, { review: !input.editor, isOneOfMany: true, idle });

  if (input.editor) {
    const text = draftOf(heading, editables, words);
    const parse = async (typed: string): Promise<Plan> =>
      planFor(editsBetween(text, typed, editables, typing));
    return editText(session, { text, extension: 'yaml', parse, save });
  }

  const form = new AgentForm(editables, typing, words);
  const shown = { ...session.terminal, heading, fields: form.fields, isOneOfMany: !!visit.place };
  async function untilSaved(typedBefore?: string[]): Promise<View | undefined> {
    visit.plan = undefined;
    const texts = await session.waitFor(() => ask({ ...shown, texts: typedBefore }));
    if (!texts) return undefined;
    const edits = form.edits(texts);
    try {
      return await save(await planFor(edits));
    } catch (error) {
      if (error instanceof Declined) return untilSaved(texts);
      if (!(error instanceof CliError)) throw error;
      const hint = asCommands(uuid, edits, session.secrets) ?? error.hint;
      throw new CliError(error.code, error.text, hint, error.details);
    }
  }
  return untilSaved();
}
