import { inEnglish, type Message } from '../../core/language';
import { common } from '../../core/messages';
import type { Part, View } from '../../core/view';
import { msg } from './messages';

/** One write that was made on the screen. */
export interface ScreenWrite {
  title: Message;
  command: string;
  /** Its entry in the history, if it has one. */
  id?: string;
  isWhole: boolean;
  /** It is an undo, or has been undone. */
  isSettled?: boolean;
}

export function lastUndoable(changes: ScreenWrite[]): (ScreenWrite & { id: string }) | undefined {
  return changes.findLast(
    (each): each is ScreenWrite & { id: string } => Boolean(each.id) && !each.isSettled,
  );
}

/** What stays on the terminal once the screen has closed. */
export function reportOn(changes: ScreenWrite[], server: { name: string; url: string }): View {
  const last = lastUndoable(changes);
  const rows = changes.map(({ id = '', title, isWhole }) => [
    id,
    isWhole ? title : msg.partly({ change: title }),
  ]);
  const parts: Part[] = [
    { say: msg.changed({ count: changes.length, server: server.name }) },
    { columns: [{ title: msg.id }, { title: msg.change, least: 20 }], rows },
    ...(last ? [{ say: msg.howToUndo({ command: `ngkv undo ${last.id}` }) }] : []),
  ];
  return {
    json: () => ({
      server: server.url,
      entries: changes.map(({ id = null, command, title, isWhole }) => ({
        id,
        command,
        summary: inEnglish(title),
        complete: isWhole,
      })),
    }),
    parts: () => (changes.length > 0 ? parts : [{ say: common.nothingChanged }]),
  };
}
