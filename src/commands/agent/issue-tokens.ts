import type { Message } from '../../core/language';
import { showName } from '../../core/values/text';
import { Document, nothing, type View } from '../../core/view';
import type { ServerForAgents } from '../../features/enrolment/address';
import {
  agentConfig,
  assertInstallable,
  installCommand,
} from '../../features/enrolment/installing';
import { msg } from '../../features/enrolment/messages';
import { deleteToken, madeBy } from '../../features/tokens/steps';
import { type Plan, planActions } from '../../plan/model';
import { planAsJson } from '../../plan/report';
import type { Action } from '../../plan/steps';
import { safeData } from '../../ui/output/masking';
import type { InputOf } from '../input';
import type { Session } from '../session';
import { handOverTokens } from '../token/hand-over';
import { carryOut } from '../writing/carry-out';
import { type CommitOptions, send } from '../writing/commit';
import type { WriteOptions } from '../writing/prepare';
import type { INSTALLING } from './add';

/** An agent, and the step of the plan that creates its token. */
interface Issue {
  uuid: string;
  name: string;
  step: Action;
}

interface Issuing extends Pick<CommitOptions, 'recheck'> {
  server: ServerForAgents;
  issues: Issue[];
  /** What to do after a partial write. */
  rerun(): Message;
  /** What to do if stdout does not take the tokens, when it is not to run the command again. */
  ifUnprinted?: Message;
}

const FORMATS = { command: installCommand, config: agentConfig };
type Format = keyof typeof FORMATS;

const isMade = ({ step }: Issue): boolean => step.status === 'applied';

/** The view is not masked, for the tokens' sake, so all else in it is masked here. */
function viewOf(
  { secrets }: Session,
  plan: Plan,
  server: ServerForAgents,
  issues: Issue[],
  format: Format,
): View {
  const agents = issues.filter(isMade).map(({ uuid, name, step }) => {
    const { key, secret } = madeBy(step);
    const token = `${key}:${secret}`;
    const text = FORMATS[format](server, { uuid, token });
    return { uuid, name: secrets.mask(name), key, token, text };
  });
  const texts = agents.map(({ name, text }) =>
    issues.length > 1 ? `# ${showName(name)}\n${text}\n` : `${text}\n`,
  );
  return {
    showsSecrets: true,
    json: (notes) => ({
      agents: agents.map(({ text, ...parts }) => ({ ...parts, [format]: text })),
      ...(safeData({ ...serverAsJson(server), ...planAsJson(plan, notes) }, secrets) as object),
    }),
    parts: () => [new Document(texts.join('\n'))],
  };
}

function serverAsJson({ url, uuid, name }: ServerForAgents): Record<string, string> {
  return { server_ws: url, server_id: uuid, server_name: name };
}

/** A token whose reply was lost may exist, and its secret is gone. Only its name can find it. */
async function deleteLost(session: Session, issues: Issue[]): Promise<void> {
  const names = issues.flatMap(({ step }) => (step.status === 'unknown' ? step.target : []));
  if (names.length === 0) return;
  const steps = names.map((name) => deleteToken({ token_key: name, username: name }));
  // The history already has this run, and a second entry would only stand in the way of `undo`.
  const plan = planActions(await session.snapshot(), [steps]);
  const { failure } = await send(session, plan, { history: false });
  session.note(failure ? msg.lostAndLeft({ names }) : msg.lostAndDeleted({ names }));
}

/**
 * Carries out a plan that creates agents' tokens, and prints how to install each agent. Every token
 * that was made is printed, even when the rest of the plan failed or was interrupted.
 */
export async function issueTokens(
  session: Session,
  plan: Plan,
  input: WriteOptions & InputOf<{ options: typeof INSTALLING }>,
  { server, issues, rerun, recheck, ifUnprinted }: Issuing,
): Promise<View> {
  const { format = 'command' } = input;
  if (format === 'command') assertInstallable(server);
  plan.notes.push(...server.notes);
  let isSent = false;
  const [outcome] = await Promise.allSettled([
    carryOut(session, plan, input, {
      json: { agents: issues.map(({ uuid, name }) => ({ uuid, name })), ...serverAsJson(server) },
      footer: [msg.connectsTo({ url: server.url })],
      idle: msg.noneSelected,
      isOneOfMany: true,
      rerun,
      recheck,
      onSent() {
        isSent = true;
      },
    }),
  ]);
  if (isSent) {
    const made = issues.filter(isMade);
    const keys = made.map(({ step }) => madeBy(step).key);
    const view = viewOf(session, plan, server, issues, format);
    try {
      if (made.length === 0) await session.show(view);
      else await handOverTokens(session, view, keys, ifUnprinted);
    } finally {
      await deleteLost(session, issues);
    }
    const next = format === 'command' ? msg.runCommand : msg.saveConfig;
    if (made.length > 0) session.tell(next({ count: made.length }));
  }
  if (outcome.status === 'rejected') throw outcome.reason;
  return isSent ? nothing() : outcome.value;
}
