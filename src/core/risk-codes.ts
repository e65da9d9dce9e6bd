import { usageError } from './errors';
import { common } from './messages';
import { didYouMean } from './values/typos';

/** Every reason why a write can need confirmation. Scripts rely on the codes: never rename one. */
export const RISK_CODES = {
  'lower-limit': 'A retention limit gets shorter, or might, so older rows will be deleted.',
  'delete-namespace': 'A whole namespace is deleted.',
  'last-key': 'The last key of a namespace is deleted, and the namespace with it.',
  'delete-prefix': 'Keys are deleted by their prefix.',
  prune: '`--prune` deletes keys that the files lack.',
  unchecked:
    'A saved plan writes a key whose old value it lacks, so it cannot notice a newer change.',
  'empty-value': 'An empty file or argument replaces a value.',
  'near-miss':
    "A new name is probably a misspelling of a limit's key, the snapshot interval's, or `global`.",
  'many-agents': 'An `agent` or `limits` command changes more than one agent.',
  'expiry-back': 'An expiry date moves back, which may take back a renewal.',
  'expose-secret': 'A secret or a private value is copied to a key that more people can see.',
  undo: 'An earlier write is taken back.',
  purge: 'Monitoring rows are deleted for good.',
  vacuum: 'The whole database is rewritten, and the server cannot write meanwhile.',
  retire: 'Agents are retired.',
  'delete-token': 'A token is deleted, and whatever uses it stops working.',
  'update-token': "A token's permissions change.",
  'rotate-token': "A token's secret changes, and whatever uses the old one stops working.",
  'read-secrets': 'A read-only token is allowed to read secrets.',
} as const;

export type RiskCode = keyof typeof RISK_CODES;

/** The codes in the text of `--allow`. */
export function parseRiskCodes(text: string): RiskCode[] {
  const codes = Object.keys(RISK_CODES);
  return text.split(',').map((typed) => {
    const code = typed.trim();
    if (codes.includes(code)) return code as RiskCode;
    const hint = didYouMean(code, codes) ?? common.riskCodes({ codes });
    throw usageError(common.noSuchRisk({ code }), hint);
  });
}
