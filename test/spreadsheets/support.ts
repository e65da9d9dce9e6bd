import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { ROOT } from '../support/cli';

export function fixture(name: string) {
  return join(ROOT, 'test/fixtures/sheets', name);
}

const PRIVATE = ['provider', 'remark'];

/** `{price: 5}` as `{metadata_price: 5}`. */
export function keyed(fields) {
  const keyOf = (name) => (PRIVATE.includes(name) ? 'private_' : 'metadata_') + name;
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [keyOf(name), value]));
}

/** The rows of CSV, each by the titles of its columns. */
export function rowsOf(csv: string) {
  return Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
}

export function csvOf(rows) {
  return Papa.unparse(rows);
}

/** A CSV file in the user's home, to edit as a person would. */
export function keptSheet(ngkv, name = 'fleet.csv') {
  const read = () => rowsOf(readFileSync(join(ngkv.home, name), 'utf8'));
  return {
    read,
    export: () => ngkv(`agent export -o ${name}`),
    import: (flags = '') => ngkv(`agent import ${name} --yes ${flags}`.trim()),
    rewrite: (change) => ngkv.file(name, csvOf(change(read()))),
    edit(uuid, cells) {
      this.rewrite((rows) => rows.map((row) => (row.uuid === uuid ? { ...row, ...cells } : row)));
    },
  };
}
