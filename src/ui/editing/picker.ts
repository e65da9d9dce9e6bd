import { FIELD } from '../../core/conventions/catalogue';
import type { Secrets } from '../../core/conventions/secrets';
import { CliError } from '../../core/errors';
import { showName } from '../../core/values/text';
import { type Agent, labelOf } from '../../features/fleet/agent';
import { keyCell } from '../../features/fleet/cells';
import { safeCell } from '../output/masking';
import type { Screen } from '../terminal/keyboard';
import { pick } from '../terminal/picker';
import { cutTo, padTo, widthOf } from '../terminal/width';
import { msg } from './messages';

/**
 * The most that a name, a UUID, a host name, a region and a provider take of a line. Tags have the
 * rest.
 */
const WIDTHS = [24, 8, 18, 2, 12];

export function pickAgent(screen: Screen, agents: Agent[], secrets: Secrets): Promise<Agent> {
  if (agents.length === 0) throw new CliError('not-found', msg.noAgents);
  const scene = { now: screen.surroundings.now(), idLength: 8 };
  const rows = agents.map((agent) => {
    const { uuid, hostname = '' } = agent;
    const stored = [FIELD.region, FIELD.provider, FIELD.tags].map(({ key }) =>
      keyCell(key, agent, scene),
    );
    const cells = [showName(labelOf(agent)), uuid.slice(0, 8), hostname, ...stored];
    return { agent, cells: cells.map((cell) => safeCell(cell, secrets, screen.words).text) };
  });
  const widths = WIDTHS.map((limit, i) =>
    Math.min(
      limit,
      rows.reduce((most, { cells }) => Math.max(most, widthOf(cells[i] ?? '')), 0),
    ),
  );
  const choices = rows.map(({ agent, cells }) => ({
    name: cells
      .flatMap((text, i) => {
        const width = widths[i];
        return width === undefined ? text : width === 0 ? [] : padTo(width, cutTo(width, text));
      })
      .join('  '),
    value: agent,
    label: cells[0]?.toLowerCase() ?? '',
    text: [...cells, agent.uuid].join(' ').toLowerCase(),
  }));
  return pick({
    message: screen.words(msg.agent),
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
