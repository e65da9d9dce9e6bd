import type { JsonObject } from '../core/values/json';
import type { Reply } from './codes';

export interface Call {
  method: string;
  /** The method's name in the request, if that is another. */
  sentAs?: string;
  params: JsonObject;
  /** How many plain calls' work it is; 1 by default. */
  weight?: number;
}

export interface Outcome {
  /** Absent when the call was not sent, or its answer never came. */
  reply?: Reply;
  sent: boolean;
  /** An attempt went unanswered, so the call may have taken effect whatever a later reply says. */
  mayHaveRun: boolean;
}

/** A call with its ID, and its text as it is sent. */
export interface Job extends Outcome {
  id: number;
  call: Call;
  text: string;
}

/** Under nginx's default of 1 MiB. */
const BATCH_BYTES = 900_000;

/** Keeps the order. `size` is the most weight in one batch. */
export function pack(jobs: Job[], size: number): Job[][] {
  const batches: Job[][] = [];
  let [weight, bytes] = [Infinity, 0];
  for (const job of jobs) {
    const length = Buffer.byteLength(job.text) + 1;
    if (weight >= size || bytes + length > BATCH_BYTES) {
      batches.push([]);
      [weight, bytes] = [0, 0];
    }
    batches.at(-1)?.push(job);
    weight += job.call.weight ?? 1;
    bytes += length;
  }
  return batches;
}
