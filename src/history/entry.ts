import type { Change } from '../changes/model';

/** One write, as docs/files.md describes it. */
export interface Entry {
  version: 1;
  id: string;
  time: string;
  server: string;
  server_uuid?: string;
  token_key: string;
  /** Present when the token was taken out of a change. */
  token_check?: string;
  command: string;
  undoes?: string;
  changes: Change[];
}
