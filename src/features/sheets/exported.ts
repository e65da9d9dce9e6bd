import { FIELDS, isAgentField } from '../../core/conventions/catalogue';
import { isUuid } from '../../core/conventions/namespaces';
import type { Surroundings } from '../../core/surroundings';
import type { Json } from '../../core/values/json';
import { jsonOrText } from './cells';
import { unguardFormula } from './csv';
import { isExportHeader, UUID_COLUMN } from './headers';
import { loadSheet } from './load';
import { isEmptyCell } from './model';

function keyOf(title: string): string | undefined {
  return isAgentField(title) ? title : FIELDS.find(({ name }) => name === title)?.key;
}

/**
 * The filled cells of an exported sheet, by agent and key. It gives `undefined`, or throws, for a
 * file that is no export.
 */
export async function readExportedSheet(
  file: string,
  surroundings: Surroundings,
): Promise<Map<string, Map<string, Json>> | undefined> {
  const options = { map: new Map(), now: surroundings.now() };
  const { header, rows } = await loadSheet(file, surroundings, options);
  if (!isExportHeader(header)) return undefined;
  const keys = header.map(keyOf);
  const data = new Map<string, Map<string, Json>>();
  for (const { cells } of rows) {
    const uuid = cells[header.indexOf(UUID_COLUMN)] ?? '';
    const values = new Map<string, Json>();
    for (const [i, cell] of cells.entries()) {
      const key = keys[i];
      if (key && !isEmptyCell(cell)) values.set(key, jsonOrText(unguardFormula(cell)));
    }
    if (isUuid(uuid)) data.set(uuid, values);
  }
  return data;
}
