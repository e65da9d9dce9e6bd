import { createPrompt, isEnterKey, makeTheme, useEffect, useKeypress, usePrefix, useState } from '@inquirer/core';

interface Config {
  message: string;
  initial: string;
  /** Shown under the line while the text is valid. */
  help: string;
  problemOf(text: string): string | undefined;
}

/** A line of text, filled in, and checked at every key. inquirer's own input checks only on Enter. */
export const checkedInput = createPrompt<string, Config>(({ message, initial, help, problemOf }, done) => {
  const theme = makeTheme();
  const [text, setText] = useState(initial);
  const [finished, setFinished] = useState(false);
  const status = finished ? 'done' : 'idle';
  const prefix = usePrefix({ status, theme });
  useEffect((line) => line.write(initial), []);
  useKeypress((key, line) => {
    if (!isEnterKey(key)) return setText(line.line);
    // Enter has emptied the line editor: an invalid text is put back, to be mended.
    if (problemOf(text)) return line.write(text);
    setFinished(true);
    done(text);
  });

  const head = `${prefix} ${theme.style.message(message, status)}`;
  if (finished) return `${head} ${theme.style.answer(text)}`;
  const problem = problemOf(text);
  return [`${head} ${text}`, problem ? theme.style.error(problem) : theme.style.help(`  ${help}`)];
});
