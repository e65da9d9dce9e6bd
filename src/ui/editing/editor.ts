import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CliError, cancelled, inOneLine, reasonOf, usageError } from '../../core/errors';
import { verbatim } from '../../core/messages';
import { shellWords } from '../../core/values/shell';
import type { View } from '../../core/view';
import { OWNER_ONLY } from '../../state/local/files';
import { readValueFile } from '../../state/local/input';
import type { TerminalUser } from '../terminal/terminal-user';
import { msg } from './messages';

export interface Editing<T> {
  text: string;
  /** Lets the editor choose its highlighting. */
  extension: string;
  /** Throws a usage error for text that is not valid. */
  parse(text: string): Promise<T>;
  save(parsed: T): Promise<View>;
}

const UNATTENDED_ATTEMPTS = 5;
/** Milliseconds in which an editor's command can open a window, and nobody can edit in it. */
const AT_ONCE = 3000;

/** cmd.exe exits with 1 for a program that it cannot find, as an editor does that was cancelled. */
async function isInstalled(commandLine: string): Promise<boolean> {
  const [, quoted, bare] = /^\s*(?:"([^"]*)"|(\S*))/.exec(commandLine) ?? [];
  const { default: which } = await import('which');
  return which.sync(quoted ?? bare ?? '', { nothrow: true }) !== null;
}

async function runEditor(person: TerminalUser, file: string): Promise<void> {
  const { env, platform } = person.terminal.surroundings;
  const onWindows = platform === 'win32';
  const editor = env.VISUAL || env.EDITOR || (onWindows ? 'notepad' : 'vi');
  // The variable holds a command line, such as `code --wait`. The editor gets the terminal even if
  // stdout is a pipe.
  const child = spawn(`${editor} ${onWindows ? `"${file}"` : shellWords(file)}`, {
    shell: true,
    stdio: [0, 2, 2],
  });
  const [code] = await person.handlingInterrupts(
    () => {},
    () => once(child, 'exit'),
  );
  if (code === 127 || (onWindows && code !== 0 && !(await isInstalled(editor))))
    throw usageError(msg.editorNotFound({ editor }), msg.setEditor);
  if (code !== 0) throw new CliError('cancelled', msg.editorFailed({ exit: code }));
}

function makeDraft(
  parent: string,
  text: string,
  extension: string,
): { folder: string; file: string } {
  try {
    const folder = mkdtempSync(join(parent, 'ngkv-'));
    const file = join(folder, `draft.${extension}`);
    writeFileSync(file, text, { mode: OWNER_ONLY });
    return { folder, file };
  } catch (error) {
    throw usageError(
      msg.cannotWriteDraft({ folder: parent, reason: reasonOf(error) }),
      msg.setTmpdir,
    );
  }
}

/**
 * Edits until the text is valid, and saves it. What was typed and not saved stays in a file that
 * the error names.
 */
export async function editText<T>(
  person: TerminalUser,
  { text, extension, parse, save }: Editing<T>,
): Promise<View> {
  const { isInteractive } = person;
  const { surroundings } = person.terminal;
  const { env, uptime } = surroundings;
  if (!isInteractive && !env.VISUAL && !env.EDITOR) {
    throw usageError(msg.noTerminal, msg.setEditorOrUseSet);
  }
  const { folder, file } = makeDraft(surroundings.tmp(), text, extension);
  const discard = (): void => rmSync(folder, { recursive: true, force: true });
  const bytes = (): Promise<Buffer | undefined> => readFile(file).catch(() => undefined);
  // Decoding drops a byte-order mark, so only the bytes show that a draft is untouched.
  const holds = async (content: Buffer): Promise<boolean> =>
    Boolean((await bytes())?.equals(content));
  const original = Buffer.from(text);
  /** The editor's command has ended, but its window may be open with the draft unsaved. */
  let mayBeOpen = false;

  async function letEdit(before: Buffer): Promise<void> {
    const start = uptime();
    await person.waitFor(() => runEditor(person, file));
    mayBeOpen = uptime() - start < AT_ONCE && (await holds(before));
    if (!mayBeOpen) return;
    if (isInteractive || before === original) person.note(msg.returnedAtOnce);
    if (!isInteractive) return;
    if (!(await person.confirm(msg.saveThenGoOn, true))) {
      throw cancelled();
    }
    mayBeOpen = await holds(before);
  }

  async function untilValid(attempt = 1, rejected?: Buffer): Promise<T> {
    await letEdit(rejected ?? original);
    try {
      return await parse(
        (await holds(original)) ? text : await readValueFile(file, { surroundings }),
      );
    } catch (error) {
      const typed = await bytes();
      // Saving the same invalid text again is how one gives up. A script might go on changing it
      // for ever.
      const givesUp =
        !typed || rejected?.equals(typed) || (!isInteractive && attempt === UNATTENDED_ATTEMPTS);
      if (!(error instanceof CliError) || givesUp) throw error;
      for (const line of [inOneLine(error), ...error.details]) person.note(verbatim(line));
      // A full-screen editor would hide the message at once.
      if (isInteractive && !(await person.confirm(msg.editAgain, true))) throw cancelled();
      return untilValid(attempt + 1, typed);
    }
  }

  let view: View;
  try {
    view = await save(await untilValid());
  } catch (error) {
    const holdsWork = Boolean((await bytes())?.toString().trim()) && !(await holds(original));
    if (!holdsWork && !mayBeOpen) discard();
    else if (error instanceof CliError) {
      const hint = msg.keptIn({ file });
      throw new CliError(error.code, error.text, hint, error.details);
    }
    throw error;
  }
  if (mayBeOpen) person.note(msg.draftLeft({ file }));
  else discard();
  return view;
}
