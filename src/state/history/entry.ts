import * as v from 'valibot';
import type { Change } from '../../plan/model';
import { STATUSES } from '../../plan/steps';
import { anyJson, anyObject } from '../../server/results';

const COMMON = { namespace: v.string(), status: v.picklist(STATUSES) };
const CHANGE = v.variant('op', [
  v.object({ ...COMMON, op: v.literal('set'), key: v.string(), after: anyJson }),
  v.object({ ...COMMON, op: v.literal('delete'), key: v.string(), after: v.optional(v.never()) }),
  v.object({ ...COMMON, op: v.literal('create-namespace'), key: v.optional(v.never()) }),
  v.object({
    ...COMMON,
    op: v.literal('delete-namespace'),
    key: v.optional(v.never()),
    before: anyObject,
  }),
]);

const TIME = v.pipe(
  v.string(),
  v.check((text) => !Number.isNaN(Date.parse(text))),
);

export const ENTRY = v.object({
  version: v.literal(1),
  id: v.string(),
  time: TIME,
  server: v.string(),
  server_uuid: v.optional(v.string()),
  context: v.optional(v.string()),
  token_key: v.optional(v.string()),
  token_check: v.optional(v.string()),
  command: v.string(),
  pid: v.optional(v.number()),
  /** What `undo` cannot take back, as a message. 0.2.0 stored it in English, as `lasting`. */
  irreversible: v.optional(v.unknown()),
  lasting: v.optional(v.string()),
  undoes: v.optional(v.string()),
  undoes_part: v.optional(v.boolean()),
  elsewhere: v.optional(v.boolean()),
  since: v.optional(TIME),
  names: v.optional(v.record(v.string(), v.string())),
  changes: v.array(CHANGE),
  /** The actions that went with the changes, which `undo` cannot take back. */
  steps: v.optional(
    v.array(v.object({ op: v.string(), target: v.string(), status: v.picklist(STATUSES) })),
  ),
});

/** One write, as docs/reference/files.md describes it. */
export type Entry = Omit<v.InferOutput<typeof ENTRY>, 'changes'> & { changes: Change[] };

/** An action as the history keeps it. */
export type RecordedStep = NonNullable<Entry['steps']>[number];
