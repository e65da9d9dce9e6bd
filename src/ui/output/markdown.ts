import type { Secrets } from '../../core/conventions/secrets';
import type { Text, Words } from '../../core/language';
import { shorten } from '../../core/values/text';
import type { Cell } from '../../core/view';
import { msg } from '../../features/saved-plans/messages';
import { isEmpty, type Plan } from '../../plan/model';
import { tallyOf } from '../../plan/report';
import { changeLines } from '../../plan/view';
import { safeCell } from './masking';

// Whatever holds stored text stands in a code span or a code block, where it can be no link, image,
// mention or HTML.

/** GitHub's limit for a comment is 65,536 characters. The rest is room for what a job adds. */
const ROOM = { risks: 15_000, changes: 38_000, notes: 5000 };
const LONGEST_LINE = 1000;

/** More backticks than the text has in a row. */
function fenceFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

function codeSpan(text: string): string {
  const [fence, gap] = [fenceFor(text, 1), text.includes('`') ? ' ' : ''];
  return fence + gap + text + gap + fence;
}

/** A diff is coloured by the sign in its first column, where `!` stands for a change. */
function asDiff(line: string): string {
  const [, indent, sign, rest] = /^( *)([-+~]) (.*)/.exec(line) ?? [];
  return sign ? `${sign.replace('~', '!')} ${indent}${rest}` : `  ${line}`;
}

/** A plan for a job's summary or a pull request's comment, with its risks first. */
export async function planInMarkdown(plan: Plan, secrets: Secrets, words: Words): Promise<string> {
  const safe = (...cells: Cell[]): string =>
    shorten(cells.map((cell) => safeCell(cell, secrets, words).text).join(''), LONGEST_LINE);

  function section(title: Text, lines: string[], room: number, isDiff = false): string[] {
    if (lines.length === 0) return [];
    let left = room;
    const shown = lines.filter((line) => {
      left -= Buffer.byteLength(line) + 1;
      return left >= 0;
    });
    const [body, count] = [shown.join('\n'), lines.length - shown.length];
    const fence = fenceFor(body, 3);
    return [
      `#### ${words(title)}`,
      isDiff ? `${fence}diff\n${body}\n${fence}` : body,
      ...(count > 0 ? [words(msg.cut({ count }))] : []),
    ];
  }

  const risks = plan.risks.map(({ code, message }) => `- **${code}**: ${codeSpan(safe(message))}`);
  const changes = await changeLines(plan.changes, plan.names, secrets);
  const blocks = [
    `### ${words(msg.heading({ server: codeSpan(safe(plan.server.name)) }))}`,
    words(isEmpty(plan) ? msg.noChanges : msg.summary({ tally: tallyOf(plan) })),
    ...section(msg.risks, risks, ROOM.risks),
    ...section(
      msg.changes,
      changes.map((cells) => asDiff(safe(...cells))),
      ROOM.changes,
      true,
    ),
    ...section(
      msg.notes,
      plan.notes.map((note) => `- ${codeSpan(safe(note))}`),
      ROOM.notes,
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}
