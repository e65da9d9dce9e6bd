import { FIELD } from '../conventions/catalogue';
import { CliError } from '../errors';
import { type Agent, labelOf } from '../fleet/agent';
import type { Screen } from '../terminal/keyboard';
import { pick } from '../terminal/picker';
import { cutTo, padTo, widthOf } from '../terminal/width';
import { showName } from '../values/text';
import { asText, safe } from './form';

export function pickAgent(screen: Screen, agents: Agent[]): Promise<Agent> {
  if (agents.length === 0) throw new CliError('not-found', 'There are no agents.');
  const rows = agents.map((agent) => ({ agent, label: showName(safe(labelOf(agent))) }));
  const width = Math.min(
    36,
    rows.reduce((most, { label }) => Math.max(most, widthOf(label)), 0),
  );
  const choices = rows.map(({ agent, label }) => {
    const [region = '', tags] = [FIELD.region, FIELD.tags].map((field) =>
      asText(field, agent.values.get(field.key)),
    );
    return {
      name: [
        padTo(width, cutTo(width, label)),
        agent.uuid.slice(0, 8),
        padTo(2, region),
        tags,
      ].join('  '),
      value: agent,
      label: label.toLowerCase(),
      text: [label, agent.uuid, region, tags].join(' ').toLowerCase(),
    };
  });
  return pick({
    message: 'Agent',
    ...screen,
    choicesFor(term) {
      const wanted = term.toLowerCase();
      const words = wanted.split(/\s+/);
      const rank = ({ label }: { label: string }): number =>
        label === wanted ? 0 : label.includes(wanted) ? 1 : 2;
      return choices
        .filter(({ text }) => words.every((word) => text.includes(word)))
        .sort((a, b) => rank(a) - rank(b));
    },
  });
}
