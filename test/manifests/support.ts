import { stringify } from 'yaml';

/** A manifest whose lines under `namespaces` start at line 3. */
export function manifest(...lines: string[]) {
  return `version: 1\nnamespaces:\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

export function manifestOf(namespaces) {
  return stringify({ version: 1, namespaces }, { aliasDuplicateObjects: false });
}
