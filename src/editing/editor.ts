import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CliError, cancelled, inOneLine, reasonOf, usageError } from '../errors';
import { OWNER_ONLY } from '../local/files';
import { readValueFile } from '../local/input';
import type { Person } from '../terminal/person';
import { shellCommand } from '../values/text';
import type { View } from '../view/model';

export interface Editing<T> {
  text: string;
  /** Lets the editor choose its highlighting. */
  extension: string;
  /** Throws a usage error for text that is not valid. */
  parse(text: string): Promise<T>;
  save(parsed: T): Promise<View>;
}

const UNATTENDED_ATTEMPTS = 5;
/** Milliseconds in which nobody can have looked at a file. */
const AT_ONCE = 2000;

async function runEditor(person: Person, file: string): Promise<void> {
  const { env, platform } = person.screen.surroundings;
  const onWindows = platform === 'win32';
  const editor = env.VISUAL || env.EDITOR || (onWindows ? 'notepad' : 'vi');
  // The variable holds a command line, such as `code --wait`. The editor gets the terminal even if stdout is a pipe.
  const child = spawn(`${editor} ${onWindows ? `"${file}"` : shellCommand(file)}`, {
    shell: true,
    stdio: [0, 2, 2],
  });
  const [code] = await person.handlingInterrupts(
    () => {},
    () => once(child, 'exit'),
  );
  if (code === 127)
    throw usageError(`The editor ${editor} was not found.`, 'Set VISUAL or EDITOR.');
  if (code !== 0)
    throw new CliError(
      'cancelled',
      `The editor ended with ${code ?? 'a signal'}; nothing was changed.`,
    );
}

function makeDraft(text: string, extension: string): { folder: string; file: string } {
  try {
    const folder = mkdtempSync(join(tmpdir(), 'ngkv-'));
    const file = join(folder, `draft.${extension}`);
    writeFileSync(file, text, { mode: OWNER_ONLY });
    return { folder, file };
  } catch (error) {
    throw usageError(
      `Cannot write a draft in ${tmpdir()}: ${reasonOf(error)}.`,
      'Set TMPDIR to a folder that can be written.',
    );
  }
}

/** Edits until the text is valid, and saves it. What was typed and not saved stays in a file that the error names. */
export async function editText<T>(
  person: Person,
  { text, extension, parse, save }: Editing<T>,
): Promise<View> {
  const { isInteractive } = person;
  const { surroundings } = person.screen;
  const { env, uptime } = surroundings;
  const start = uptime();
  let returnedAtOnce = false;
  if (!isInteractive && !env.VISUAL && !env.EDITOR) {
    throw usageError(
      'There is no terminal to edit in.',
      'Set VISUAL or EDITOR, or use a `set` command.',
    );
  }
  const { folder, file } = makeDraft(text, extension);
  const bytes = (): Promise<Buffer | undefined> => readFile(file).catch(() => undefined);
  // Decoding drops a byte-order mark, so only the bytes show that a draft is untouched.
  const isUntouched = async (): Promise<boolean> =>
    Boolean((await bytes())?.equals(Buffer.from(text)));

  async function untilValid(attempt = 1, rejected?: Buffer): Promise<T> {
    await person.waitFor(() => runEditor(person, file));
    returnedAtOnce = uptime() - start < AT_ONCE && (await isUntouched());
    try {
      return await parse(
        (await isUntouched()) ? text : await readValueFile(file, { surroundings }),
      );
    } catch (error) {
      const typed = await bytes();
      // Saving the same invalid text again is how one gives up. A script might go on changing it for ever.
      const givesUp =
        !typed || rejected?.equals(typed) || (!isInteractive && attempt === UNATTENDED_ATTEMPTS);
      if (!(error instanceof CliError) || givesUp) throw error;
      for (const line of [inOneLine(error), ...error.details]) person.note(line);
      // A full-screen editor would hide the message at once.
      if (isInteractive && !(await person.confirm('Edit again?', true))) throw cancelled();
      return untilValid(attempt + 1, typed);
    }
  }

  let view: View;
  try {
    view = await save(await untilValid());
  } catch (error) {
    if (!(await bytes()) || (await isUntouched())) rmSync(folder, { recursive: true, force: true });
    else if (error instanceof CliError)
      throw new CliError(
        error.code,
        error.message,
        `What you typed is kept in ${file}`,
        error.details,
      );
    throw error;
  }
  if (returnedAtOnce) {
    person.note(
      'The editor returned at once. If it is still open, nothing typed there is saved to the server: ' +
        `make it wait, as in EDITOR="code --wait". The draft is kept in ${file}`,
    );
  } else rmSync(folder, { recursive: true, force: true });
  return view;
}
