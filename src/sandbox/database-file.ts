import { type JsonObject, toJson } from '../core/values/json';
import { AGENT_FIELDS, PAGES_PER_CALL } from '../server/methods';
import { TABLES } from '../server/tables';
import { badInput, denied, type Method, text } from './calls';
import type { Monitoring } from './monitoring';
import type { Store } from './store';
import type { Tokens } from './tokens';

const PAGE_BYTES = 4096;
/** Roughly as on the real server: the pages of its empty tables, and the summaries in one page. */
const EMPTY_PAGES = 50;
const ROWS_PER_PAGE = 55;

/** The SQLite file that the rows would take: deleted rows leave free pages until a vacuum. */
export class DatabaseFile {
  type = 'sqlite';
  /** 2 is incremental. A database from before NodeGet 0.5.15 has 0, which is none. */
  autoVacuum = 2;
  private pagesGivenBack = 0;

  constructor(
    private readonly monitoring: Monitoring,
    private readonly store: Store,
  ) {}

  get freePages(): number {
    return Math.ceil(this.monitoring.deleted / ROWS_PER_PAGE) - this.pagesGivenBack;
  }

  private giveBack(most: number): JsonObject[] {
    this.pagesGivenBack += Math.min(most, this.freePages);
    return [];
  }

  private agentFields(): JsonObject[] {
    const { store } = this;
    return store.namespaces().flatMap((namespace) => {
      const keys = store.keys(namespace).filter((key) => /^(metadata|private)/.test(key));
      const fields = keys.sort().map((key) => key + toJson(store.get(namespace, key)));
      return keys.length > 0 ? { namespace, fields: fields.join() } : [];
    });
  }

  private run(sql: string): JsonObject[] {
    switch (sql) {
      case 'PRAGMA auto_vacuum':
        return [{ auto_vacuum: this.autoVacuum }];
      case 'PRAGMA page_size':
        return [{ page_size: PAGE_BYTES }];
      case 'PRAGMA page_count': {
        const rows = TABLES.reduce((sum, { name }) => sum + this.monitoring.count(name), 0);
        return [{ page_count: EMPTY_PAGES + Math.ceil(rows / ROWS_PER_PAGE) + this.freePages }];
      }
      case 'PRAGMA freelist_count':
        return [{ freelist_count: this.freePages }];
      case `PRAGMA incremental_vacuum(${PAGES_PER_CALL})`:
        return this.giveBack(this.autoVacuum === 2 ? PAGES_PER_CALL : 0);
      case 'VACUUM':
        return this.giveBack(Infinity);
      case 'PRAGMA wal_checkpoint(TRUNCATE)':
        return [{ busy: 0, checkpointed: 0, log: 0 }];
      case AGENT_FIELDS:
        return this.agentFields();
      default:
        throw badInput('the sandbox runs only the statements that ngkv sends');
    }
  }

  methods(tokens: Tokens): Record<string, Method> {
    function assertAllowed(params: JsonObject): void {
      if (!tokens.caller(params).may('node_get', 'exec_sql'))
        throw denied('Permission Denied: missing nodeget.exec_sql permission');
    }
    return {
      'nodeget-server_get_database_type': (params) => {
        assertAllowed(params);
        return { success: true, data: this.type };
      },
      'nodeget-server_exec_sql': (params) => {
        assertAllowed(params);
        const data = this.run(text(params, 'sql'));
        return { success: true, data, row_count: data.length, truncated: false };
      },
    };
  }
}
