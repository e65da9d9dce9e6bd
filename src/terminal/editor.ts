import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Context } from '../cli/context';
import { CliError, cancelled, inOneLine, reasonOf, usageError } from '../errors';
import { OWNER_ONLY } from '../local/files';
import { readValueFile } from '../local/input';
import { shellCommand } from '../values/text';

export interface Editing<T> {
  text: string;
  /** Lets the editor choose its highlighting. */
  extension: string;
  /** Throws a usage error for text that is not valid. */
  parse(text: string): T;
  save(parsed: T): Promise<unknown>;
}

const UNATTENDED_ATTEMPTS = 5;

async function runEditor(context: Context, file: string): Promise<void> {
  const onWindows = process.platform === 'win32';
  const editor = process.env.VISUAL || process.env.EDITOR || (onWindows ? 'notepad' : 'vi');
  // The variable holds a command line, such as `code --wait`. The editor gets the terminal even if stdout is a pipe.
  const child = spawn(`${editor} ${onWindows ? `"${file}"` : shellCommand(file)}`, {
    shell: true,
    stdio: [0, 2, 2],
  });
  const [code] = await context.handlingInterrupts(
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
  context: Context,
  { text, extension, parse, save }: Editing<T>,
): Promise<void> {
  const { out, isInteractive } = context;
  if (!isInteractive && !process.env.VISUAL && !process.env.EDITOR) {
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
    await runEditor(context, file);
    try {
      return parse((await isUntouched()) ? text : await readValueFile(file, context));
    } catch (error) {
      const typed = await bytes();
      // Saving the same invalid text again is how one gives up. A script might go on changing it for ever.
      const givesUp =
        !typed || rejected?.equals(typed) || (!isInteractive && attempt === UNATTENDED_ATTEMPTS);
      if (!(error instanceof CliError) || givesUp) throw error;
      for (const line of [inOneLine(error), ...error.details]) out.warn(line);
      // A full-screen editor would hide the message at once.
      if (isInteractive && !(await (await import('./prompts')).confirm('Edit again?', true)))
        throw cancelled();
      return untilValid(attempt + 1, typed);
    }
  }

  try {
    await save(await untilValid());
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
  rmSync(folder, { recursive: true, force: true });
}
