import { LIMIT_PREFIX } from '../../core/conventions/catalogue';
import { CliError } from '../../core/errors';
import type { JsonObject } from '../../core/values/json';
import type { Client } from '../../server/client';
import { TABLES, type Table } from '../../server/tables';
import { datesError } from '../../server/token-dates';
import { STATIC_FIELDS } from './current-static';
import { msg } from './messages';

function tablePermissions({ name, area, query }: Table): JsonObject[] {
  if (!query.fields) return [{ [area]: { read: '*' } }, { [area]: { delete: '*' } }];
  if (name === 'summary') return [{ [area]: 'read' }, { [area]: 'delete' }];
  // Any one field opens a table, but telling static rows apart takes them all.
  const fields = name === 'static' ? STATIC_FIELDS : ['cpu'];
  return [...fields.map((read) => ({ [area]: { read } })), { [area]: 'delete' }];
}

/** What `limits purge` needs, in the scope `"global"`. */
export const PURGE_PERMISSIONS: JsonObject[] = [
  { kv: { read: `${LIMIT_PREFIX}*` } },
  { monitoring_uuid: 'list' },
  ...TABLES.flatMap(tablePermissions),
];

/**
 * The js-result calls skip the workers that a token has no permission for, and still report
 * success.
 */
export async function assertJsResultPermissions(client: Client): Promise<void> {
  const { grants } = await client.identity();
  const lacking = (['read', 'delete'] as const).find(
    (action) => grants && !grants.allows('js_result', action, { js_worker: '*' }),
  );
  if (lacking)
    throw new CliError('denied', msg.mayNotJsResult({ action: lacking }), msg.leaveTableOut);
  const expired = await datesError(client);
  if (expired) throw expired;
}
