import type { Message } from '../../core/language';
import type { Cell } from '../../core/view';
import { searchFilter } from '../../features/fleet/filters';
import { msg as fleetMsg } from '../../features/fleet/messages';
import { padTo } from '../terminal/width';
import { distanceOf, read } from './dialogs';
import { edited, lineWith, textOf } from './line';
import { msg } from './messages';
import { SORTABLE } from './rows';
import type { FleetScreen, Foot } from './screen';
import { painted } from './text';

export type Operation = 'edit' | 'renew' | 'tag' | 'hide' | 'undo';

export interface Operations {
  /** Those that can be carried out now. */
  available(): Operation[];
  /** Carries one out, or says why not. Returns the status to show afterwards, as safe text. */
  run(operation: Operation): Promise<string>;
}

interface Binding {
  /** The name of the press, and the key as it is shown if that differs. */
  press: string;
  label?: string;
  help: Message;
  /** For the line of keys, in the order of this table. */
  brief?: Message;
  does: Operation | ((screen: FleetScreen) => unknown);
}

async function filter(screen: FleetScreen): Promise<void> {
  const { listing, style } = screen;
  let input = lineWith(listing.search);
  // The first search loads the regions' names, which can be done while the person starts to type.
  setImmediate(searchFilter, 'any', style.secrets);
  const keys: Foot['keys'] = [
    ['↑↓', msg.move],
    ['Enter', msg.keep],
    ['Esc', msg.clear],
  ];
  for (;;) {
    const press = await screen.nextKey(() => ({ status: style.paint.cyan.bold('/'), input, keys }));
    if (press.name === 'return') return;
    if (press.name === 'escape') return listing.filter('');
    if (/up$|down$/.test(press.name)) listing.move(distanceOf(press, listing.height));
    input = edited(input, press);
    listing.filter(textOf(input));
  }
}

function mark({ listing }: FleetScreen): void {
  if (listing.current) listing.toggle([listing.current]);
  listing.move(1);
}

function sortByNext({ listing }: FleetScreen): void {
  listing.sortBy(SORTABLE[listing.sort ? SORTABLE.indexOf(listing.sort) + 1 : 0]);
}

function clear({ listing }: FleetScreen): void {
  if (listing.search) listing.filter('');
  else listing.marks.clear();
}

function toggleRemarks(screen: FleetScreen): void {
  screen.showsRemarks = !screen.showsRemarks;
}

function help(screen: FleetScreen): Promise<void> {
  const { paint, words } = screen.style;
  const rows: [string, Message][] = [
    ['↑ ↓ j k', msg.moveHelp],
    ['PgUp PgDn Home End', msg.jumpHelp],
    ...BINDINGS.map(({ press, label = press, help }): [string, Message] => [label, help]),
    ['q Ctrl-C', msg.quitHelp],
  ];
  const lines = rows.map(([key, does]) => paint.cyan.bold(padTo(20, key)) + words(does));
  return read(screen, msg.keys, [...lines, '', words(msg.howActionsWork)]);
}

const BINDINGS: Binding[] = [
  { press: 'return', label: 'Enter', help: msg.editHelp, brief: msg.edit, does: 'edit' },
  { press: 'r', help: msg.renewHelp, brief: msg.renew, does: 'renew' },
  { press: 't', help: msg.tagKeyHelp, brief: msg.tag, does: 'tag' },
  { press: 'h', help: msg.hideHelp, brief: msg.hide, does: 'hide' },
  { press: 'u', help: msg.undoHelp, brief: msg.undo, does: 'undo' },
  { press: '/', help: msg.filterHelp, brief: msg.filter, does: filter },
  { press: ' ', label: 'Space', help: msg.markHelp, brief: msg.mark, does: mark },
  { press: 'a', help: msg.markAllHelp, does: ({ listing }) => listing.toggle(listing.agents) },
  { press: 'escape', label: 'Esc', help: msg.clearHelp, does: clear },
  { press: 's', help: msg.sortHelp, brief: msg.sort, does: sortByNext },
  {
    press: 'S',
    help: msg.reverseHelp,
    does: ({ listing }) => listing.sortBy(listing.sort, !listing.isReversed),
  },
  { press: 'm', help: msg.remarksHelp, brief: msg.remarks, does: toggleRemarks },
  { press: '?', help: msg.keysHelp, does: help },
];

function footOf(
  { listing, style, trouble }: FleetScreen,
  operations: Operations,
  outcome: string,
): Foot {
  const available = operations.available();
  const keys = BINDINGS.flatMap(({ press, label = press, brief, does }): Foot['keys'] =>
    brief && (typeof does !== 'string' || available.includes(does)) ? [[label, brief]] : [],
  );
  const { search, selected } = listing;
  const otherwise: Cell =
    trouble ??
    (search ? { text: msg.filtered({ search }), colour: 'cyan' } : undefined) ??
    (selected.unreadable > 0 ? fleetMsg.leftOut({ count: selected.unreadable }) : '');
  return {
    status: outcome || painted(otherwise, style),
    keys: [...keys, ['q', msg.quit], ['?', msg.help]],
  };
}

/** Answers the list's keys until `q`. The first status stays until the first key. */
export async function browse(
  screen: FleetScreen,
  operations: Operations,
  status = '',
): Promise<void> {
  for (let outcome = status; ; ) {
    const press = await screen.nextKey(footOf.bind(null, screen, operations, outcome));
    if (press.name === 'q') return;
    const does = BINDINGS.find((binding) => binding.press === press.name)?.does;
    outcome = typeof does === 'string' ? await operations.run(does) : '';
    if (typeof does === 'function') await does(screen);
    screen.listing.move(distanceOf(press, screen.listing.height));
  }
}
