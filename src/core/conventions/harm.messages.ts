import { messages } from '../language';

export const msg = messages('harm', {
  unknown: 'What the clean-up worker makes of it is not known.',
  keepsGrowing: 'The clean-up worker deletes nothing by it, so the table keeps growing.',
  onlyWorkerReads: 'The clean-up worker reads it as milliseconds, but `limits purge` will not.',
  erasesTable: 'The clean-up worker can erase the whole table within the hour.',
  erasesAgent:
    "The clean-up worker can erase all of this agent's rows in the table within the hour.",
  unenforced: 'No worker enforces this limit, and `limits purge` deletes nothing by it.',
  deletesOlder: 'The worker deletes rows older than that.',
  misread: 'Programs that read it may ignore it or show it wrongly.',
});
