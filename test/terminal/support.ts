import { expect, OSLO } from '../support';
import { inTerminal, KEY } from '../support/terminal';

export const STORED = {
  metadata_name: 'oslo-1',
  metadata_tags: ['prod', 'edge'],
  metadata_region: 'NO',
  metadata_price: 4.99,
  metadata_expire_time: Date.UTC(2031, 2, 15, 13),
  metadata_theirs: { a: 1 },
};
export const stored = async (server) => (await server.dump())[OSLO];

export async function openForm({ ngkv, server }, values = STORED, { flags = [], ...options } = {}) {
  await server.seed({ [OSLO]: values });
  const form = inTerminal(ngkv, ['agent', 'meta', 'edit', OSLO, ...flags], options);
  await form.sees('❯ Name');
  return form;
}

/** Answers the review, and returns the screen as it was then. */
export async function save(form) {
  const review = await form.sees(/Save to .*\(Y\/n\)/);
  form.type(KEY.enter);
  expect(await form.exit()).toBe(0);
  return review;
}

/**
 * An editor that runs the next of these commands on the draft, `$1`, each time it opens; the last
 * one repeats.
 */
export function editor(ngkv, ...commands) {
  const cases = commands.map(
    (command, i) => `${i === commands.length - 1 ? '*' : i}) ${command} ;;`,
  );
  ngkv.file('opened', '0');
  ngkv.file(
    'my editor',
    `#!/bin/sh
n=$(cat opened); echo $((n + 1)) > opened; cp "$1" shown-$n
edit() { sed "$2" "$1" > edited && cat edited > "$1"; }
case $n in\n${cases.join('\n')}\nesac`,
    0o755,
  );
  return { env: { EDITOR: "'./my editor'" } };
}
