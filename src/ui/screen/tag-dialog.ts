import type { Agent } from '../../features/fleet/agent';
import { groupCell, tagsOf } from '../../features/fleet/groups';
import { countTags } from '../../features/fleet/tags';
import { edited, lineWith, textOf } from './line';
import { msg } from './messages';
import type { FleetScreen, Foot } from './screen';
import { joinFitting, painted } from './text';

export interface TagChange {
  tag: string;
  removes: boolean;
}

const MOST_OFFERED = 20;

/** A tag that all the agents have is removed, and any other is added, unless a sign says which. */
function changeOf(text: string, agents: Agent[]): TagChange {
  const [, sign, tag = ''] = /^([+-]?)\s*(.*)$/s.exec(text.trim()) ?? [];
  const removes = sign ? sign === '-' : agents.every((agent) => tagsOf(agent)?.includes(tag));
  return { tag, removes };
}

/** Asks which tag to add or remove, and offers those that the fleet has. */
export async function askTag(screen: FleetScreen, agents: Agent[]): Promise<TagChange | undefined> {
  const { style } = screen;
  const known = countTags(screen.listing.selected.fleet.agents)

    // A tag that is masked or escaped could not be typed back.
    .filter((group) => painted(groupCell(group), style) === group.name)
    .map(({ name }) => name);
  let input = lineWith('');
  for (;;) {
    const change = changeOf(textOf(input), agents);
    const offers = known.filter((tag) => tag.startsWith(change.tag)).slice(0, MOST_OFFERED);
    const effect = change.tag ? msg.tagEffect(change) : msg.tagHelp;
    const press = await screen.nextKey(
      ({ columns }): Foot => ({
        panel: {
          title: msg.tagging({ count: agents.length }),
          lines: [
            ` ${painted(effect, style)}`,
            ` ${style.paint.dim(joinFitting(offers, '  ', columns - 1))}`,
          ],
        },
        status: style.paint.bold(painted(msg.tagPrompt, style)),
        input,
        keys: [
          ['Tab', msg.complete],
          ['Enter', msg.review],
          ['Esc', msg.cancel],
        ],
      }),
    );
    if (press.name === 'escape') return undefined;
    if (press.name === 'return') return change.tag ? change : undefined;
    const sign = /^[+-]?/.exec(textOf(input))?.[0];
    input = press.name === 'tab' && offers[0] ? lineWith(sign + offers[0]) : edited(input, press);
  }
}
